import type { model as war3 } from 'war3-model'
import { checkLimit } from '../../core/limits'
import type { ReadContext, SkinData } from '../model-data'
import type { Joints } from './joints'
import { damagedIn } from './source'

/** Every vertex is padded to its geoset's largest group, so one huge group would multiply the file's size. */
const MAX_GROUP = 64

/** Pairs of an index into the palette and a weight. */
type Influences = [joint: number, weight: number][]

/** Skins geosets to one palette that they all share. */
export class Skins {
  readonly #palette = { joints: [] as number[], inverseBindMatrices: [] as number[] }
  readonly #slots = new Map<number, number>()
  readonly #joints: Joints
  readonly #context: ReadContext

  constructor(joints: Joints, context: ReadContext) {
    this.#joints = joints
    this.#context = context
  }

  read(geoset: war3.Geoset, place: string): SkinData {
    const count = geoset.Vertices.length / 3
    const { SkinWeights } = geoset
    const vertices = SkinWeights?.length
      ? this.#byWeights(SkinWeights, count, place)
      : this.#byGroups(geoset, count, place)
    const influences = vertices.reduce((most, { length }) => Math.max(most, length), 1)
    const indices = new Uint16Array(count * influences)
    const weights = new Float32Array(count * influences)
    let loose = 0
    vertices.forEach((vertex, v) => {
      if (vertex.length === 0) loose++
      const pairs = vertex.length > 0 ? vertex : [[this.#slot(-1, place), 1]]
      for (let i = 0; i < pairs.length; i++) {
        indices[v * influences + i] = pairs[i][0]
        weights[v * influences + i] = pairs[i][1]
      }
    })
    const { name } = this.#context
    if (loose > 0)
      this.#context.warn(`${loose} vertices in ${place} of "${name}" belong to no bone, so they stay still.`)
    return { ...this.#palette, influences, indices, weights }
  }

  /** A vertex follows the plain mean of its group's nodes. */
  #byGroups({ Groups, VertexGroup }: war3.Geoset, count: number, place: string): Influences[] {
    const groups = (Groups ?? []).map((ids): Influences => {
      checkLimit(`The size of a matrix group in ${place} of "${this.#context.name}"`, ids.length, MAX_GROUP)
      return ids.map((id) => [this.#slot(id, place), 1 / ids.length])
    })
    return Array.from({ length: count }, (_, v) => groups[VertexGroup[v]] ?? [])
  }

  /** From version 900: four node ids and then four weights for each vertex. */
  #byWeights(skin: Uint8Array, count: number, place: string): Influences[] {
    if (skin.length < count * 8) {
      throw damagedIn(
        this.#context.name,
        place,
        `it has ${count} vertices and skin weights for ${skin.length >> 3}`,
      )
    }
    return Array.from({ length: count }, (_, v) => {
      const used = [v * 8, v * 8 + 1, v * 8 + 2, v * 8 + 3].filter((at) => skin[at + 4] > 0)
      const total = used.reduce((sum, at) => sum + skin[at + 4], 0)
      return used.map((at) => [this.#slot(skin[at], place), skin[at + 4] / total])
    })
  }

  /** A node's index in the palette. Id -1 is no node, for which a joint that never moves is added. */
  #slot(id: number, place: string): number {
    const known = this.#slots.get(id)
    if (known !== undefined) return known
    const { nodes, pivots, indices } = this.#joints
    const node = id === -1 ? nodes.push({ name: 'Unattached', parent: -1, joint: true }) - 1 : indices.get(id)
    if (node === undefined)
      throw damagedIn(this.#context.name, place, `it follows node ${id}, which does not exist`)
    const [x, y, z] = id === -1 ? [0, 0, 0] : pivots[node]
    this.#palette.inverseBindMatrices.push(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1)
    this.#slots.set(id, this.#palette.joints.length)
    return this.#palette.joints.push(node) - 1
  }
}
