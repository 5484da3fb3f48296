import { damaged } from '../file-errors'
import type { MorphData } from '../model-data'
import type { Budget } from '../budget'
import type { OgrePose, VertexTrack } from './ogre-data'
import type { Vertices } from './parts'

/** One geometry's poses and morph keys as morph targets, and the nodes that show them. */
export class MorphTargets {
  readonly nodes: number[] = []
  /** The kind of track that moves it, once one is met. */
  animatedBy?: 'pose' | 'morph'
  readonly #sources: { name: string; fill: (morph: MorphData) => void }[] = []
  readonly #file: string
  readonly #base: Vertices
  #hasNormals = false

  constructor(file: string, base: Vertices) {
    this.#file = file
    this.#base = base
  }

  /** Returns the target's index. A pose's positions are offsets, but its normals are whole. */
  addPose(name: string, { vertices }: OgrePose): number {
    const base = this.#base
    const count = base.positions.length / 3
    const stray = vertices.find(({ index }) => index >= count)
    if (stray) throw damaged(this.#file, `pose "${name}" moves vertex ${stray.index} of only ${count}`)
    return this.#add(name, Boolean(vertices[0]?.normal), ({ positions, normals }) => {
      for (const { index, offset, normal } of vertices) {
        positions.set(offset, index * 3)
        if (!normal || !normals || !base.normals) continue
        for (let c = 0; c < 3; c++) normals[index * 3 + c] = normal[c] - base.normals[index * 3 + c]
      }
    })
  }

  /** Returns the target's index. */
  addSnapshot(name: string, key: VertexTrack['snapshots'][0]): number {
    const base = this.#base
    for (const { length } of [key.positions, key.normals ?? key.positions]) {
      if (length === base.positions.length) continue
      const counts = `${length / 3} vertices, and its geometry has ${base.positions.length / 3}`
      throw damaged(this.#file, `morph key "${name}" has ${counts}`)
    }
    return this.#add(name, Boolean(key.normals), ({ positions, normals }) => {
      for (let at = 0; at < positions.length; at++) {
        positions[at] = key.positions[at] - base.positions[at]
        if (normals && key.normals && base.normals) normals[at] = key.normals[at] - base.normals[at] || 0
      }
    })
  }

  /** Either all the targets have normals or none does. */
  build(budget: Budget): MorphData[] | undefined {
    if (this.#sources.length === 0) return undefined
    const { length, byteLength } = this.#base.positions
    const hasNormals = this.#hasNormals && this.#base.normals
    budget.spend(this.#sources.length * byteLength * (hasNormals ? 2 : 1))
    return this.#sources.map(({ name, fill }) => {
      const morph: MorphData = { name, positions: new Float32Array(length) }
      if (hasNormals) morph.normals = new Float32Array(length)
      fill(morph)
      return morph
    })
  }

  #add(name: string, hasNormals: boolean, fill: (morph: MorphData) => void): number {
    this.#hasNormals ||= hasNormals
    return this.#sources.push({ name, fill }) - 1
  }
}
