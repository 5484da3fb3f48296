import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three'
import type { Claim } from '../../core/memory/shared-memory'
import type { Table, Workspace } from '../../core/posing/workspace'
import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { WEIGHT } from '../../kernel/layout'
import { influenceReader } from './influences'

type Attribute = BufferAttribute | InterleavedBufferAttribute
type Kind = 'position' | 'normal' | 'tangent'

/** One of a geometry's attributes in the kernel. All but `morphs` are addresses. */
interface Stream {
  base: number
  morphed: number
  morphs: Table[]
  out: number
}

/** Morphs and skins one geometry in the kernel. All of a rig's characters share it, and its output. */
export class Deformer {
  readonly count: number
  readonly #claim: Claim
  readonly #geometry: BufferGeometry
  readonly #influences: number
  readonly #streams: Partial<Record<Kind, Stream>> = {}
  readonly #views = new Map<Stream, Float32Array>()

  /** `joints` is the size of the palette, or 0 for a rigid mesh, which one matrix moves. */
  static for(workspace: Workspace, geometry: BufferGeometry, joints: number, user: object): Deformer {
    return workspace.share(
      `deformer ${geometry.id} ${joints}`,
      (claim) => new Deformer(claim, geometry, joints),
      user,
    )
  }

  private constructor(claim: Claim, geometry: BufferGeometry, joints: number) {
    this.#claim = claim
    this.#geometry = geometry
    this.count = geometry.getAttribute('position').count
    const readInfluences = joints ? influenceReader(geometry) : undefined
    const lists = Array.from({ length: this.count }, (_, vertex) => {
      const pairs: number[] = readInfluences ? [] : [0, 1]
      readInfluences?.(vertex, (joint, weight) => joint >= 0 && joint < joints && pairs.push(joint, weight))
      return pairs
    })
    let at = (this.#influences = claim(lists.reduce((size, pairs) => size + 1 + pairs.length, 0)))
    for (const pairs of lists) {
      heap.i32[at++] = pairs.length / 2
      pairs.forEach((value, i) => ((i % 2 ? heap.f32 : heap.i32)[at++] = value))
    }
  }

  /**
   * Deforms the positions into `positions`, and with them the normals or tangents into `directions`.
   * `matrices` is the address of the palette.
   */
  run(
    matrices: number,
    weights: readonly number[] | undefined,
    positions: Float32Array,
    kind?: Kind,
    directions?: Float32Array,
  ): void {
    const points = this.#stream('position')
    const along = kind && this.#stream(kind)
    const from = along ? this.#morph(along, weights) : 0
    kernel.skin(
      this.#morph(points, weights),
      from,
      this.#influences,
      this.count,
      matrices,
      points.out,
      along?.out ?? 0,
    )
    this.#copy(points, positions)
    if (along && directions) this.#copy(along, directions)
  }

  #copy(stream: Stream, to: Float32Array): void {
    let view = this.#views.get(stream)
    if (view?.buffer !== heap.f32.buffer) {
      view = heap.f32.subarray(stream.out, stream.out + this.count * 3)
      this.#views.set(stream, view)
    }
    if (to.length === view.length) to.set(view)
    // Tangents have a fourth number, their handedness, which stays.
    else for (let i = 0; i < view.length; i++) to[i + Math.floor(i / 3)] = view[i]
  }

  #morph({ base, morphed, morphs }: Stream, weights: readonly number[] | undefined): number {
    let from = base
    for (let i = 0; weights && i < morphs.length; i++) {
      if (!weights[i]) continue
      if (from === base) heap.f32.copyWithin((from = morphed), base, base + this.count * 4)
      heap.f32[WEIGHT] = weights[i]
      kernel.morph(morphs[i].address, morphs[i].count, morphed)
    }
    return from
  }

  #stream(kind: Kind): Stream {
    if (this.#streams[kind]) return this.#streams[kind]
    const attribute = this.#geometry.getAttribute(kind)
    const targets = kind === 'tangent' ? [] : (this.#geometry.morphAttributes[kind] ?? [])
    const base = this.#claim(this.count * 4)
    for (let i = 0; i < this.count * 3; i++)
      heap.f32[base + i + Math.floor(i / 3)] = attribute.getComponent(Math.floor(i / 3), i % 3)
    return (this.#streams[kind] = {
      base,
      morphed: targets.length ? this.#claim(this.count * 4) : base,
      morphs: targets.map((target) => this.#sparse(target, attribute)),
      out: this.#claim(this.count * 3 + 1),
    })
  }

  /** Only the vertices that a morph target moves. */
  #sparse(target: Attribute, base: Attribute): Table {
    const offsets: number[] = []
    for (let vertex = 0; vertex < this.count; vertex++) {
      const offset = [0, 1, 2].map(
        (c) =>
          target.getComponent(vertex, c) -
          (this.#geometry.morphTargetsRelative ? 0 : base.getComponent(vertex, c)),
      )
      if (offset.some(Boolean)) offsets.push(...offset, vertex)
    }
    const address = this.#claim(offsets.length)
    heap.f32.set(offsets, address)
    return { address, count: offsets.length / 4 }
  }
}
