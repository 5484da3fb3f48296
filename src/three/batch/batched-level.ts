import type { Matrix4, Mesh } from 'three'
import { levelMaterial, type LevelMesh } from '../instancing/levels'
import type { View } from '../instancing/view'
import type { Part } from '../meshes/part'
import { BatchedMesh, isMirror, type MeshOwner } from './batched-mesh'

/** One mesh of a level of detail. It takes its settings from its counterpart, or else from the first mesh. */
export class BatchedLevel extends BatchedMesh {
  readonly #level: LevelMesh
  readonly #counterpart: Part | undefined

  constructor(owner: MeshOwner, level: LevelMesh, first: Part, joints: number) {
    const counterpart: Part | undefined = owner.renderer.parts[level.counterpart]
    super(owner, (counterpart ?? first).object as Mesh, joints, level.morphs)
    this.#level = level
    this.#counterpart = counterpart
  }

  get place(): Matrix4 {
    return this.owner.root.matrixWorld
  }

  protected get original(): Mesh['material'] {
    const { material } = this.#level.source
    const isOwn = levelMaterial(this.#level, this.#counterpart) === material
    return isOwn ? material : (this.#counterpart!.source as Mesh).material
  }

  /** Returns false if it can't be drawn. */
  update(): boolean {
    const { geometry, isSkinned, mirrored } = this.#level
    const material = levelMaterial(this.#level, this.#counterpart)
    const fits = this.enter(geometry, material, isSkinned, isMirror(this.place) !== mirrored)
    if (fits) this.write()
    return fits
  }

  isSeenBy(view: View): boolean {
    const { owner, mesh } = this
    const counterpart = this.#counterpart
    if (!owner.nearest || !view.takes(mesh) || !this.isWithin(this.#level, view)) return false
    if (counterpart) return owner.shows(mesh) && owner.isInView(view, this.at, counterpart)
    const { parts } = owner.renderer
    for (let i = 0; i < parts.length; i++)
      if ('isMesh' in parts[i].object && owner.isInView(view, this.at, parts[i])) return true
    return false
  }
}
