import { Vector3, type Frustum, type Object3D } from 'three'
import type { BatchSeat, SkinnedRenderer } from '../character/skinned-renderer'
import type { LevelMesh, Range } from '../instancing/levels'
import type { View } from '../instancing/view'
import type { Part } from '../meshes/part'
import { isPlainMesh } from '../meshes/plain-mesh'
import { BatchedLevel } from './batched-level'
import type { MeshOwner } from './batched-mesh'
import { BatchedPart } from './batched-part'
import type { Draws } from './draws'
import { SharedPose } from './shared-pose'

/** What a member needs of its batch. */
export interface MemberOwner {
  /** Whether it is the batch that draws an object's character. */
  holds(object: Object3D): boolean
  drop(member: Member): void
}

/** A character in a batch. */
export class Member implements BatchSeat, MeshOwner {
  readonly renderer: SkinnedRenderer
  readonly draws: Draws
  readonly pose: SharedPose
  readonly position = new Vector3()
  readonly batch: Object3D & MemberOwner
  /** The last update of the batch that came by it. */
  seenIn = -1
  /** In the batch's list. */
  index = -1
  nearest: Range | undefined = undefined
  bones: readonly number[] = []
  readonly #levelMeshes: readonly LevelMesh[]
  readonly #range: Range | undefined
  /** The list that its meshes were made from. */
  #listed: readonly Part[] | undefined = undefined
  #parts: BatchedPart[] = []
  #levels: BatchedLevel[] = []
  /** The pose that its meshes' places were written for. */
  #version = -1

  constructor(
    renderer: SkinnedRenderer,
    batch: Object3D & MemberOwner,
    draws: Draws,
    levels: readonly LevelMesh[],
  ) {
    this.renderer = renderer
    this.batch = batch
    this.draws = draws
    this.pose = new SharedPose(renderer.character.workspace, draws.records, () => renderer.restructure())
    this.#levelMeshes = levels
    this.#range = levels[0] && { near: 0, far: levels[0].near }
    this.bones = [...new Set(levels.flatMap(({ skin }) => [...skin.joints]))]
    renderer.seat = this
  }

  /** Takes in how the character stands now. */
  update(): void {
    const { renderer } = this
    if (renderer.parts !== this.#listed) this.#listMeshes()
    const parts = this.#parts
    const levels = this.#levels
    if (!renderer.object.visible) {
      for (let i = 0; i < parts.length; i++) parts[i].release()
      return void (this.nearest = undefined)
    }
    this.#version = renderer.version
    let hasLevels = levels.length > 0
    for (let i = 0; i < parts.length; i++)
      if (!parts[i].update() && parts[i].part.node >= 0) hasLevels = false
    for (let i = 0; i < levels.length; i++) if (!levels[i].update()) hasLevels = false
    this.nearest = hasLevels ? this.#range : undefined
  }

  write(): void {
    this.pose.write()
  }

  visit(root: Object3D): void {
    if (!this.batch.holds(root)) this.leave()
  }

  leave(): void {
    this.#clear()
    this.renderer.seat = undefined
    this.batch.drop(this)
  }

  wake(): void {
    this.renderer.character.director.clock.edit()
  }

  shows(object: Object3D): boolean {
    let at: Object3D | null = object
    while (at !== this.batch && at?.visible) at = at.parent
    return at === this.batch
  }

  isInView(view: View, part: Part | undefined): boolean {
    const { renderer } = this
    const { frustum } = view
    // Nearly all that are seen stand inside the frustum, which spares measuring their meshes.
    const isSurely = !part || !frustum || frustum.containsPoint(this.position)
    if (!isSurely && !this.#touches(frustum, part)) return false
    if (renderer.stale) renderer.poseFully(true)
    renderer.poseForDrawing()
    if (!view.isShadow) renderer.updateRate?.watchedBy(view.camera)
    if (renderer.version !== this.#version) this.#writePlaces()
    return true
  }

  #touches(frustum: Frustum, part: Part): boolean {
    const { isBatched } = part
    // Before three 0.186 the frustum asks the mesh, which in a batch always says no.
    part.isBatched = false
    const touches = this.renderer.isInFrustum(part, frustum)
    part.isBatched = isBatched && this.renderer.seat === this
    return touches
  }

  /** A pose that came after the update has moved the rigid meshes. */
  #writePlaces(): void {
    this.#version = this.renderer.version
    for (let i = 0; i < this.#parts.length; i++) this.#parts[i].write()
  }

  #listMeshes(): void {
    this.#clear()
    this.#listed = this.renderer.parts
    const meshes = this.#listed.filter(({ object }) => isPlainMesh(object))
    this.#parts = meshes.map((part) => new BatchedPart(this, part))
    this.#levels = meshes[0] ? this.#levelMeshes.map((level) => new BatchedLevel(this, level, meshes[0])) : []
  }

  #clear(): void {
    for (const mesh of [...this.#parts.splice(0), ...this.#levels.splice(0)]) mesh.leave()
    this.pose.clear()
  }
}
