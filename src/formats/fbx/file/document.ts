import { remember } from '../../../core/remember'
import { startsWith } from '../../detect-format'
import { endsEarly } from '../../file-errors'
import { FbxObject, readProperties, type Origin, type Properties } from './fbx-object'
import { readBinary } from './read-binary'
import { readText } from './read-text'
import { childOf, childrenOf, textOf, toNumber, valueOf, type FbxRecord, type Value } from './record'

const OLD_TICKS = 46_186_158_000
const NEW_TICKS = 141_120_000
/** The `TCDefinition` that stands for the old unit of time. */
const OLD_DEFINITION = 127

/** Those that take the file's defaults. The one template of any other kind may be for another type of it. */
const TEMPLATED = ['Model', 'AnimationStack', 'AnimationLayer']

function ticksPerSecond(header: FbxRecord | undefined, version: number): number {
  const definition = valueOf(childOf(header, 'OtherFlags'), 'TCDefinition')
  const isStated = definition !== undefined && toNumber(valueOf(header, 'FBXHeaderVersion')) >= 1004
  return (isStated ? definition === OLD_DEFINITION : version < 8000) ? OLD_TICKS : NEW_TICKS
}

function readTemplates(definitions: FbxRecord | undefined): Map<Value, Properties> {
  const types = childrenOf(definitions, 'ObjectType').filter(({ values }) =>
    TEMPLATED.includes(`${values[0]}`),
  )
  return new Map(types.map((type) => [type.values[0], readProperties(childOf(type, 'PropertyTemplate'))]))
}

/** An FBX file as a graph of objects. */
export class FbxDocument {
  readonly file: string
  readonly version: number
  readonly isBinary: boolean
  /** Blender has an exporter of its own, which gives a few records other meanings. */
  readonly isFromBlender: boolean
  readonly ticksPerSecond: number
  readonly settings: FbxObject
  /** The properties that take their value from another property. */
  readonly driven: { object: FbxObject; property: string }[] = []
  /** The records of the `Takes` section, by name. */
  readonly listedTakes: Map<Value, FbxRecord>
  readonly #root: FbxRecord
  readonly #byKind = new Map<string, FbxObject[]>()

  constructor(bytes: Uint8Array, file: string) {
    this.file = file
    this.isBinary = startsWith(bytes, 'Kaydara FBX Binary')
    const { version, records } = (this.isBinary ? readBinary : readText)(bytes, file)
    this.version = version
    this.#root = { name: '', values: [], children: records, at: 0 }
    const header = childOf(this.#root, 'FBXHeaderExtension')
    this.isFromBlender = /^Blender/.test(textOf(header, 'Creator') || textOf(this.#root, 'Creator'))
    this.ticksPerSecond = ticksPerSecond(header, version)
    const takes = childrenOf(childOf(this.#root, 'Takes'), 'Take')
    this.listedTakes = new Map(takes.map((take) => [take.values[0], take]))

    const origin: Origin = { file, isBinary: this.isBinary }
    const settings = childOf(this.#root, 'GlobalSettings') ?? { name: '', values: [], children: [], at: 0 }
    this.settings = new FbxObject(settings, origin)
    const templates = readTemplates(childOf(this.#root, 'Definitions'))
    const byId = new Map<Value, FbxObject>()
    for (const record of this.#section('Objects').children) {
      if (byId.has(record.values[0])) continue
      const object = new FbxObject(record, origin, templates.get(record.name))
      byId.set(record.values[0], object)
      remember(this.#byKind, record.name, () => []).push(object)
    }
    for (const { values } of childrenOf(this.#section('Connections'), 'C')) this.#connect(values, byId)
  }

  /** The objects of one kind, in the file's order. */
  objects(kind: string): readonly FbxObject[] {
    return this.#byKind.get(kind) ?? []
  }

  /**
   * The same in the order that three's loader gives them: those with 32-bit ids by id, and then the others.
   * Programs count on it. It puts Mixamo's take before the empty one that the file begins with.
   */
  ranked(kind: string): FbxObject[] {
    const rank = ({ record }: FbxObject): number => {
      const [id] = record.values
      return typeof id === 'number' && id >= 0 && id < 2 ** 32 ? id : 2 ** 32
    }
    return [...this.objects(kind)].sort((a, b) => rank(a) - rank(b))
  }

  #section(name: string): FbxRecord {
    const section = childOf(this.#root, name)
    if (section) return section
    throw endsEarly(this.file, `without its ${name} section`)
  }

  /** The two letters say whether each end is an object or a property. Exporters do leave loose ends. */
  #connect([ends, from, ...rest]: Value[], byId: Map<Value, FbxObject>): void {
    const [to, named] = ends === 'PP' || ends === 'PO' ? rest.slice(1) : rest
    const [source, target] = [byId.get(from), byId.get(to)]
    if (!source || !target) return
    const property = typeof named === 'string' && named ? named : undefined
    if (ends === 'PP' && property) this.driven.push({ object: target, property })
    if (ends !== 'OO' && ends !== 'OP') return
    target.inputs.push({ object: source, property })
    source.outputs.push({ object: target, property })
  }
}
