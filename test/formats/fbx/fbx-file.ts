import { Matrix4, Vector3 } from 'three'
import { Stage, type Model } from '../../../src/three/index'
import { parseModel } from '../../../src/three/loading/parse-model'
import { toBinary, toText, type BinaryOptions, type Tree, type Value } from './write-fbx'

export type Properties = Record<string, number | bigint | string | number[]>

/** A key's flags, by the FBX SDK's names. */
export const CONSTANT = 0x2
export const CONSTANT_NEXT = 0x102
export const LINEAR = 0x4
export const AUTO = 0x108
export const TCB = 0x208
export const USER = 0x408

export interface Key {
  time: number
  value: number
  /** Default linear. */
  flags?: number
  /** The slope out and the next key's slope in; or tension, continuity and bias. */
  data?: number[]
  /** Of the handle out, and of the next key's handle in. */
  weights?: [number, number]
}

export interface Curve {
  keys: Key[]
  /** The letter of the mode, and how many times it repeats. */
  before?: [string, number]
  after?: [string, number]
}

export const ticks = (seconds: number) => BigInt(Math.round(seconds * 46_186_158_000))

/** Keys with the same flags, from time, value, time, value and so on. */
export function keys(flags: number, ...numbers: number[]): Curve {
  const times = numbers.filter((_, i) => i % 2 === 0)
  return { keys: times.map((time, i) => ({ time, value: numbers[2 * i + 1], flags })) }
}

export const line = (...numbers: number[]) => keys(LINEAR, ...numbers)

function toProperties(properties: Properties): Tree {
  const list = Object.entries(properties).map(([name, value]): Tree => [
    'P',
    [name, '', '', 'A', ...[value].flat()],
  ])
  return ['Properties70', [], list]
}

function curveRecords({ keys, before, after }: Curve): Tree[] {
  const data = Float32Array.from(keys.flatMap((key) => [0, 1, 2, 3].map((i) => key.data?.[i] ?? 0)))
  keys.forEach(({ weights }, key) => {
    if (weights) new Uint16Array(data.buffer).set([weights[0] * 1e4, weights[1] * 1e4], key * 8 + 4)
  })
  const sides = Object.entries({ Pre: before, Post: after }).flatMap(([side, mode]): Tree[] => {
    if (!mode) return []
    const type: Tree = ['Type', [{ letter: mode[0] }]]
    return [[`${side}-Extrapolation`, [], [type, ['Repetition', [mode[1]]]]]]
  })
  return [
    ['KeyTime', [BigInt64Array.from(keys, ({ time }) => ticks(time))]],
    ['KeyValueFloat', [Float32Array.from(keys, ({ value }) => value)]],
    [
      'KeyAttrFlags',
      [Int32Array.from(keys, ({ flags = LINEAR, weights }) => flags | (weights ? 0x3000000 : 0))],
    ],
    ['KeyAttrDataFloat', [data]],
    ['KeyAttrRefCount', [Int32Array.from(keys, () => 1)]],
    ...sides,
  ]
}

/** Builds a small FBX file. Each method gives the id of what it adds. */
export class FbxFile {
  readonly header: Tree[] = [['FBXVersion', [7400]]]
  readonly settings: Properties = {}
  /** Further top records. */
  readonly sections: Tree[] = []
  readonly #objects: Tree[] = []
  readonly #connections: Tree[] = []
  /** Beyond what a double holds exactly, as some exporters' ids are. */
  #lastId = 2n ** 60n

  add(kind: string, name: string, type: string, properties: Properties = {}, records: Tree[] = []): bigint {
    this.#objects.push([
      kind,
      [++this.#lastId, `${kind}::${name}`, type],
      [toProperties(properties), ...records],
    ])
    return this.#lastId
  }

  /** Gives `from`. */
  connect(from: bigint, to: bigint, property?: string): bigint {
    const values: Value[] = property ? ['OP', from, to, property] : ['OO', from, to]
    this.#connections.push(['C', values])
    return from
  }

  node(name: string, properties: Properties = {}, parent = 0n, type = 'LimbNode'): bigint {
    return this.connect(this.add('Model', name, type, properties), parent)
  }

  /** By default a triangle with corners at +x, +y and +z. */
  geometry(records: Tree[] = [], points = [1, 0, 0, 0, 1, 0, 0, 0, 1], corners = [0, 1, ~2]): bigint {
    const lists: Tree[] = [
      ['Vertices', [Float64Array.from(points)]],
      ['PolygonVertexIndex', [Int32Array.from(corners)]],
    ]
    return this.add('Geometry', '', 'Mesh', {}, [...lists, ...records])
  }

  mesh(name: string, properties: Properties = {}, parent = 0n, geometry = this.geometry()): bigint {
    const node = this.node(name, properties, parent, 'Mesh')
    this.connect(geometry, node)
    return node
  }

  stack(name: string, start: number, stop: number): bigint {
    return this.add('AnimationStack', name, '', { LocalStart: ticks(start), LocalStop: ticks(stop) })
  }

  layer(stack = this.stack('Take', 0, 10), properties: Properties = {}): bigint {
    return this.connect(this.add('AnimationLayer', '', '', properties), stack)
  }

  /** `curves` are by axis, or by the property's name for a single number. A number is a value with no curve. */
  animate(layer: bigint, target: bigint, property: string, curves: Record<string, Curve | number>): void {
    const parts = Object.entries(curves).map(([name, curve]) => [`d|${name}`, curve] as const)
    const values = parts.flatMap(([name, curve]) =>
      typeof curve === 'number' ? [[name, curve] as const] : [],
    )
    const node = this.connect(this.add('AnimationCurveNode', '', '', Object.fromEntries(values)), layer)
    this.connect(node, target, property)
    for (const [name, curve] of parts) {
      if (typeof curve !== 'number')
        this.connect(this.add('AnimationCurve', '', '', {}, curveRecords(curve)), node, name)
    }
  }

  text(): string {
    return toText(this.#trees())
  }

  binary(options?: BinaryOptions): Uint8Array {
    return toBinary(this.#trees(), options)
  }

  #trees(): Tree[] {
    return [
      ['FBXHeaderExtension', [], this.header],
      ['GlobalSettings', [], [toProperties(this.settings)]],
      ...this.sections,
      ['Objects', [], this.#objects],
      ['Connections', [], this.#connections],
    ]
  }
}

export function open(file: FbxFile | string | Uint8Array): Promise<Model> {
  const written = file instanceof FbxFile ? file.text() : file
  return parseModel(typeof written === 'string' ? new TextEncoder().encode(written) : written, {
    name: 'test.fbx',
  })
}

/** A character at a time of one of its takes, or at rest if no time is given. */
export function pose(model: Model, time?: number, take: string | number = 0) {
  const stage = new Stage()
  const character = stage.spawn(model)
  if (time !== undefined) character.play(model.clip(take), { loop: false })
  stage.animate(time ?? 0)
  const matrix = (bone: string) => character.boneMatrix(bone, new Matrix4())
  return {
    character,
    matrix,
    /** Where a point of a bone's space is in the model's. */
    point: (bone: string, at = [0, 0, 0]) => new Vector3().fromArray(at).applyMatrix4(matrix(bone)).toArray(),
    vertices: (mesh = 0) => character.vertexPositions()[mesh],
  }
}
