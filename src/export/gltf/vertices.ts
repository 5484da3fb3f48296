import type { Accessor, GLTF } from '@gltf-transform/core'
import {
  Vector3,
  type BufferAttribute,
  type BufferGeometry,
  type InterleavedBufferAttribute,
  type Mesh,
} from 'three'
import { remember } from '../../core/remember'
import { influenceReader } from '../../three/meshes/influences'
import { fitToFour, type Influence, type SkinPoses } from './best-four'
import { clamp01 } from './factors'
import type { Output } from './output'

type Attribute = BufferAttribute | InterleavedBufferAttribute
type Floats = Float32Array<ArrayBuffer>

/** Makes the first three numbers of each vertex a unit vector, which glTF demands even of a face with no area. */
function normalize(numbers: Floats, size: number): void {
  for (let at = 0; at < numbers.length; at += size) {
    const length = Math.hypot(numbers[at], numbers[at + 1], numbers[at + 2])
    for (let c = 0; c < 3; c++) numbers[at + c] = length > 1e-20 ? numbers[at + c] / length : Number(c === 1)
  }
}

/** What is done to an attribute's numbers on their way into the file. */
const CHANGES = {
  none() {},
  normal: (numbers) => normalize(numbers, 3),
  reversedNormal(numbers) {
    numbers.forEach((value, i) => (numbers[i] = -value))
    normalize(numbers, 3)
  },
  tangent(numbers) {
    normalize(numbers, 4)
    for (let at = 3; at < numbers.length; at += 4) numbers[at] = numbers[at] < 0 ? -1 : 1
  },
  flippedUv(numbers) {
    for (let at = 1; at < numbers.length; at += 2) numbers[at] = 1 - numbers[at]
  },
  color: (numbers) => numbers.forEach((value, i) => (numbers[i] = clamp01(value))),
} satisfies Record<string, (numbers: Floats) => void>

/** Plain floats, whatever the attribute's type and layout. What it lacks, or is not finite, becomes 0. */
function toFloats(attribute: Attribute | undefined, count: number, size: number): Floats {
  const numbers = new Float32Array(count * size)
  const getters = (['getX', 'getY', 'getZ', 'getW'] as const).slice(
    0,
    Math.min(size, attribute?.itemSize ?? 0),
  )
  getters.forEach((get, c) => {
    for (let vertex = 0; vertex < count; vertex++) {
      const value = attribute![get](vertex)
      if (Number.isFinite(value)) numbers[vertex * size + c] = value
    }
  })
  return numbers
}

/** Heaviest first, and adding up to 1. A vertex with no weight goes with the first joint, as in three. */
function toInfluences(weights: Map<number, number>): Influence[] {
  const sorted: Influence[] = weights.size > 0 ? [...weights].sort((a, b) => b[1] - a[1]) : [[0, 1]]
  const sum = sorted.reduce((total, [, weight]) => total + weight, 0)
  return sorted.map(([joint, weight]) => [joint, weight / sum])
}

/** Writes vertex data, each attribute once however many meshes share it. */
export class Vertices {
  readonly #output: Output
  readonly #written = new Map<object, Map<string, Accessor[]>>()

  constructor(output: Output) {
    this.#output = output
  }

  /** An attribute that the geometry lacks is all zeros, as it is on the GPU. */
  attribute(
    geometry: BufferGeometry,
    name: string,
    size: number,
    change: keyof typeof CHANGES = 'none',
  ): Accessor {
    const attribute: Attribute | undefined = geometry.attributes[name]
    const { count } = geometry.attributes.position
    return this.#once(attribute ?? geometry, `${count} ${size} ${change}`, () => {
      const numbers = toFloats(attribute, count, size)
      CHANGES[change](numbers)
      return [this.#output.accessor(`VEC${size}` as GLTF.AccessorType, numbers)]
    })[0]
  }

  /** A morph target's offsets. Most of a face's move few vertices, and are stored as those alone. */
  offsets(geometry: BufferGeometry, name: 'position' | 'normal', index: number, sign = 1): Accessor {
    const target = geometry.morphAttributes[name]![index]
    const { count } = geometry.attributes.position
    return this.#once(target, `offsets ${count} ${sign}`, () => {
      const base = toFloats(geometry.morphTargetsRelative ? undefined : geometry.attributes[name], count, 3)
      const offsets = toFloats(target, count, 3).map((value, i) => sign * (value - base[i]) || 0)
      const moved = offsets.reduce((sum, value) => sum + Number(value !== 0), 0)
      return [this.#output.accessor('VEC3', offsets).setSparse(moved < count)]
    })[0]
  }

  /** Joints and weights in turn, for as many sets of four as the vertices use. */
  influences({ geometry, name }: Mesh, jointCount: number, poses: SkinPoses | undefined): Accessor[] {
    return this.#once(geometry, `influences ${jointCount}`, () => {
      const { position } = geometry.attributes
      const read = influenceReader(geometry)
      const Joints = jointCount > 256 ? Uint16Array : Uint8Array
      const sets: [InstanceType<typeof Joints>, Floats][] = []
      const point = new Vector3()
      for (let vertex = 0; vertex < position.count; vertex++) {
        const weights = new Map<number, number>()
        read(vertex, (joint, weight) => {
          if (joint < jointCount && weight > 1e-7) weights.set(joint, (weights.get(joint) ?? 0) + weight)
        })
        const all = toInfluences(weights)
        const influences = poses ? fitToFour(all, point.fromBufferAttribute(position, vertex), poses) : all
        if (influences !== all)
          this.#output.omit(
            'has four fitted weights for those vertices whose heaviest four would stray, in meshes',
            name,
          )
        influences.forEach(([joint, weight], rank) => {
          sets[rank >> 2] ??= [new Joints(position.count * 4), new Float32Array(position.count * 4)]
          sets[rank >> 2][0][vertex * 4 + (rank & 3)] = joint
          sets[rank >> 2][1][vertex * 4 + (rank & 3)] = weight
        })
      }
      return sets.flat().map((numbers) => this.#output.accessor('VEC4', numbers))
    })
  }

  #once(source: object, form: string, write: () => Accessor[]): Accessor[] {
    return remember(
      remember(this.#written, source, () => new Map<string, Accessor[]>()),
      form,
      write,
    )
  }
}
