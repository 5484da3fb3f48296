import { mat4, quat, vec3 } from 'gl-matrix'
import { SinewError } from '../../../core/errors'
import { ByteReader } from '../../byte-reader'
import type { Budget } from '../../budget'
import type { Animatable, FileObject, SceneNode, Transformable } from './objects'

type Kind = FileObject['kind']
type OfKind<K extends Kind> = FileObject & { kind: K }

/** What the objects of one file share while it is read. */
export interface FileState {
  name: string
  budget: Budget
  /** By number. Object 0 is the null reference, and object 1 the header. */
  objects: (FileObject | undefined)[]
  referenced: Set<FileObject>
  /** The nodes that already have a parent. */
  adopted: Set<SceneNode>
}

/** Reads the fields of one object. Offsets count from the start of its data, as its section may be packed. */
export class ObjectReader extends ByteReader {
  readonly state: FileState
  readonly label: string

  constructor(bytes: Uint8Array, type: string, state: FileState) {
    super(bytes, state.name)
    this.state = state
    this.place = `object ${state.objects.length} (${type})`
    this.label = `${this.place} of "${state.name}"`
  }

  override need(length: number): void {
    if (length > this.remaining)
      throw this.corrupt(`it needs ${length} bytes, and ${this.remaining} are left`)
  }

  override corrupt(cause: string): SinewError {
    const where = `"${this.file}" is damaged at byte ${this.offset} of ${this.place}`
    return new SinewError('corrupt-file', `${where}: ${cause}. Copy or export it again.`)
  }

  override f32(): number {
    const value = super.f32()
    if (!Number.isFinite(value)) throw this.corrupt(`a number is ${value}`)
    return value
  }

  flag(): boolean {
    return this.choice('a boolean', 0, [false, true])
  }

  /** A byte that numbers one of `choices`, counting from `first`. */
  choice<const T>(what: string, first: number, choices: readonly T[]): T {
    const id = this.u8()
    if (id - first in choices) return choices[id - first]
    throw this.corrupt(`${what} is ${id}, not ${first} to ${first + choices.length - 1}`)
  }

  color(size: 3 | 4): number[] {
    return Array.from(this.take(size), (byte) => byte / 255)
  }

  /** A count, then that many items of at least `itemBytes` each. */
  list<T>(itemBytes: number, readItem: () => T): T[] {
    const count = this.u32()
    this.need(count * itemBytes)
    return Array.from({ length: count }, readItem)
  }

  /** Row-major in the file; column-major as returned. */
  matrix(): number[] {
    return mat4.transpose([], this.floats(16)) as number[]
  }

  optional<K extends Kind>(...kinds: K[]): OfKind<K> | undefined {
    const number = this.u32()
    if (number === 0) return undefined
    const { objects, referenced } = this.state
    if (number >= objects.length) {
      throw this.corrupt(
        `it refers to object ${number}, which does not come before it and could make a cycle`,
      )
    }
    const object = objects[number]
    if (object && kinds.includes(object.kind as K)) {
      referenced.add(object)
      return object as OfKind<K>
    }
    if (object?.kind === 'missing') {
      const cause = `needs "${object.path}" for ${this.place}, and it was not found`
      throw (
        object.failure ?? new SinewError('missing-file', `"${this.file}" ${cause}. Put it beside the model.`)
      )
    }
    throw this.corrupt(`it wants object ${number} as its ${kinds[0]}, not as a ${object?.kind ?? 'header'}`)
  }

  required<K extends Kind>(...kinds: K[]): OfKind<K> {
    const object = this.optional(...kinds)
    if (!object) throw this.corrupt(`its ${kinds[0]} is left out`)
    return object
  }

  animatable(): Animatable {
    const userId = this.i32()
    const tracks = this.list(4, () => this.required('track'))
    // User parameters mean something only to the program that wrote them.
    for (let left = this.u32(); left > 0; left--) {
      this.skip(4)
      this.skip(this.u32())
    }
    return { label: this.label, number: this.state.objects.length, userId, tracks }
  }

  transformable(): Transformable {
    const base = this.animatable()
    const parts = this.flag() ? [...this.floats(10)] : [0, 0, 0, 1, 1, 1, 0, 0, 0, 0]
    const axis = vec3.normalize([], parts.slice(7))
    const angle = vec3.length(axis) > 0 ? (parts[6] * Math.PI) / 180 : 0
    const matrix = this.flag() ? this.matrix() : undefined
    return {
      ...base,
      translation: parts.slice(0, 3),
      scale: parts.slice(3, 6),
      orientation: quat.setAxisAngle([], axis, angle) as number[],
      matrix: matrix && !mat4.exactEquals(matrix, mat4.create()) ? matrix : undefined,
    }
  }
}
