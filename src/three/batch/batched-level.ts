import type { Matrix4, Mesh } from 'three'
import { levelMaterial, type LevelMesh } from '../instancing/levels'
import type { View } from '../instancing/view'
import type { Part } from '../meshes/part'
import { BatchedMesh, isMirror, look, type MeshOwner } from './batched-mesh'

/** One mesh of a level of detail. It takes its settings from its counterpart, or else from the first mesh. */
export class BatchedLevel extends BatchedMesh {
  readonly #level: LevelMesh
  readonly #counterpart: Part | undefined

  constructor(owner: MeshOwner, level: LevelMesh, first: Part) {
    const counterpart: Part | undefined = owner.renderer.parts[level.counterpart]
    super(owner, (counterpart ?? first).object as Mesh, level.skin, level.morphs)
    this.#level = level
    this.#counterpart = counterpart
  }

  /** Returns false if it can't be drawn. */
  update(): boolean {
    const level = this.#level
    look.geometry = level.geometry
    look.material = levelMaterial(level, this.#counterpart)
    const isOwn = look.material === level.source.material
    look.original = isOwn ? look.material : (this.#counterpart!.source as Mesh).material
    look.isSkinned = level.isSkinned
    look.isMirrored = isMirror(this.place) !== level.mirrored
    const fits = this.enter()
    if (fits) this.write()
    return fits
  }

  isSeenBy(view: View): boolean {
    const { owner, mesh } = this
    if (!owner.nearest || !view.takes(mesh) || !this.isWithin(this.#level, view)) return false
    return (
      owner.shows(this.#counterpart ? mesh : owner.renderer.object) && owner.isInView(view, this.#counterpart)
    )
  }

  protected get place(): Matrix4 {
    return this.owner.renderer.object.matrixWorld
  }
}
