import type { SinewError } from '../../../core/errors'
import { damaged } from '../../file-errors'
import { childOf, childrenOf, toNumber, type FbxRecord, type Value } from './record'

/** One end of a connection. */
export interface Link {
  object: FbxObject
  /** The property that the connection leads to, where it does not lead to the object as a whole. */
  property?: string
}

export type Properties = Map<Value, Value[]>

/** What the objects of a file need to know of it. */
export interface Origin {
  file: string
  isBinary: boolean
}

/** A property's name, type, label and flags stand before its numbers. */
const HEADING = 4

export function readProperties(record: FbxRecord | undefined): Properties {
  const list = childrenOf(childOf(record, 'Properties70'), 'P')
  return new Map(list.map(({ values }) => [values[0], values]))
}

/** A node, mesh, material, curve or anything else that has properties and connections. */
export class FbxObject {
  readonly record: FbxRecord
  readonly name: string
  /** Such as `Model`, `Geometry` or `Deformer`. */
  readonly kind: string
  /** Such as `LimbNode`, `Mesh` or `Cluster`. */
  readonly type: string
  /** What is connected to it, in the file's order: a node's children, a mesh's deformers. */
  readonly inputs: Link[] = []
  /** What it is connected to. */
  readonly outputs: Link[] = []
  readonly #origin: Origin
  readonly #defaults: Properties | undefined
  #properties: Properties | undefined

  constructor(record: FbxRecord, origin: Origin, defaults?: Properties) {
    const [name, type] = [1, 2].map((i) => (typeof record.values[i] === 'string' ? record.values[i] : ''))
    this.record = record
    this.name = origin.isBinary ? name : name.replace(/^\w*::/, '')
    this.kind = record.name
    this.type = type
    this.#origin = origin
    this.#defaults = defaults
  }

  /** The objects of a kind, and perhaps of a type, that are connected to it as a whole. */
  inputsOf(kind: string, type?: string): FbxObject[] {
    const matches = ({ object, property }: Link): boolean =>
      property === undefined && object.kind === kind && (type === undefined || object.type === type)
    return this.inputs.filter(matches).map(({ object }) => object)
  }

  /** What a property holds, unchecked. */
  values(property: string): Value[] | undefined {
    return this.#find(property)?.slice(HEADING)
  }

  /** Such as `Color` or `Vector3D`. */
  typeOf(property: string): Value | undefined {
    return this.#find(property)?.[1]
  }

  /** As many numbers as `fallback` has, which stands in for a property that is absent. */
  numbers(property: string, fallback: readonly number[]): readonly number[] {
    const values = this.values(property)
    if (!values?.length) return fallback
    const numbers = fallback.map((_, i) => toNumber(values[i]))
    if (numbers.every(Number.isFinite)) return numbers
    throw this.damaged(`has "${property}" of ${values.join(', ').slice(0, 60)}`)
  }

  number(property: string, fallback: number): number {
    return this.numbers(property, [fallback])[0]
  }

  /** Reads as '<kind> "<name>" at line 12'. */
  get place(): string {
    const name = this.name && ` "${this.name}"`
    return `${this.kind}${name} at ${this.#origin.isBinary ? 'byte' : 'line'} ${this.record.at}`
  }

  /** The error for something wrong with it. `cause` follows its place: 'has no vertices'. */
  damaged(cause: string): SinewError {
    return damaged(this.#origin.file, `the ${this.place} ${cause}`)
  }

  #find(property: string): Value[] | undefined {
    this.#properties ??= readProperties(this.record)
    return this.#properties.get(property) ?? this.#defaults?.get(property)
  }
}
