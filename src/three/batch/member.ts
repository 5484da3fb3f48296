import { Vector3, type Frustum, type Object3D } from 'three'
import { NONE } from '../../core/animator'
import type { BatchSeat } from '../character/part-list'
import type { SkinnedRenderer } from '../character/skinned-renderer'
import type { LevelMesh, Range } from '../instancing/levels'
import type { View } from '../instancing/view'
import { isVisibleUpTo } from '../meshes/is-visible'
import type { Part } from '../meshes/part'
import { isPlainMesh } from '../meshes/plain-mesh'
import { IS_BATCHED, type Posed } from '../meshes/posed-mesh'
import { AdoptedPart } from './adopted-part'
import { BatchedLevel } from './batched-level'
import type { MeshOwner } from './batched-mesh'
import { BatchedPart } from './batched-part'
import type { Draws } from './draws'
import { readPosition } from './instance-record'
import { UNSKINNED } from './records'
import { SharedPose } from './shared-pose'

const point = /* @__PURE__ */ new Vector3()

/** What a member needs of its batch. */
export interface MemberOwner {
  /** Whether it is the batch that draws an object's character. */
  holds(object: Object3D): boolean
  drop(member: Member): void
}

/** A character in a batch. */
export class Member implements BatchSeat, MeshOwner {
  readonly renderer: SkinnedRenderer
  readonly root: Object3D
  readonly draws: Draws
  readonly batch: Object3D & MemberOwner
  /** The last update of the batch that came by it. */
  seenIn = -1
  /** In the batch's list. */
  index = -1
  nearest: Range | undefined = undefined
  /** The list that its meshes were made from. */
  #listed: readonly Part[] | undefined = undefined
  /** The others are chained to it, since a list is two more objects for a frame to wait for. */
  #firstPart: BatchedPart | undefined = undefined
  #levels: readonly BatchedLevel[] = NONE
  #pose: SharedPose | undefined = undefined
  /** Copies of the pose's, so that a frame need not wait for that object. */
  #at = -1
  #texels = 0
  /** The pose that the texture is known to hold. */
  #version = -1
  /** The view that it was last found to be shown and inside of. */
  #insideOf = -1
  readonly #levelMeshes: readonly LevelMesh[]
  readonly #range: Range | undefined

  constructor(
    renderer: SkinnedRenderer,
    batch: Object3D & MemberOwner,
    draws: Draws,
    levels: readonly LevelMesh[],
  ) {
    this.renderer = renderer
    this.root = renderer.object
    this.batch = batch
    this.draws = draws
    this.#levelMeshes = levels
    this.#range = levels[0] && { near: 0, far: levels[0].near }
    renderer.seat = this
  }

  get bones(): number[] {
    return [...new Set(this.#levelMeshes.flatMap(({ skin }) => [...skin.joints]))]
  }

  get targets(): BatchSeat['targets'] {
    return this.#pose?.targets ?? []
  }

  /** Takes in how the character stands now. */
  update(): void {
    if (this.renderer.parts !== this.#listed) this.#listMeshes()
    const levels = this.#levels
    this.#insideOf = -1
    this.nearest = undefined
    if (!this.root.visible) {
      for (let part = this.#firstPart; part; part = part.nextPart) part.release()
      return
    }
    this.#takePose()
    let hasLevels = levels !== NONE
    for (let part = this.#firstPart; part; part = part.nextPart)
      if (!part.update() && part.part.node >= 0) hasLevels = false
    for (let i = 0; hasLevels && i < levels.length; i++) hasLevels = levels[i].update()
    if (hasLevels) this.nearest = this.#range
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
    return isVisibleUpTo(object, this.root)
  }

  isInView(view: View, at: number, part: Part | undefined): boolean {
    if (this.#insideOf === view.id) return true
    const { renderer, root } = this
    const { frustum } = view
    if (!isVisibleUpTo(root, this.batch)) return false
    // Nearly all that are seen stand inside the frustum, which spares measuring their meshes.
    const isInside = !frustum || frustum.containsPoint(readPosition(this.draws, at, point))
    if (!isInside && part && !this.#touches(frustum, part)) return false
    if (renderer.stale) renderer.poseFully(true)
    // A modifier may have disposed of it.
    if (renderer.seat !== this) return false
    renderer.wasSeen = true
    if (!view.isShadow) renderer.updateRate?.watchedBy(view.camera)
    // A pose that comes after the update moves the rigid meshes too.
    if (this.#takePose()) for (let part = this.#firstPart; part; part = part.nextPart) part.write()
    if (isInside) this.#insideOf = view.id
    return true
  }

  /** Has a new pose uploaded. Returns whether there is one. */
  #takePose(): boolean {
    const { version } = this.renderer
    if (version === this.#version) return false
    this.#version = version
    if (this.#at >= 0) this.draws.records.texture.touch(this.#at, this.#texels)
    return true
  }

  #touches(frustum: Frustum, part: Part): boolean {
    const mesh = part.object as Posed
    if (!mesh[IS_BATCHED]) return this.renderer.isInFrustum(part, frustum)
    // Before three 0.186 the frustum asks the mesh, which in a batch always says no.
    mesh[IS_BATCHED] = false
    const touches = this.renderer.isInFrustum(part, frustum)
    mesh[IS_BATCHED] = this.renderer.seat === this
    return touches
  }

  #listMeshes(): void {
    const { renderer } = this
    const meshes = renderer.parts.filter(({ object }) => isPlainMesh(object))
    const levels = meshes.length > 0 ? this.#levelMeshes : []
    const skins = [...renderer.palettes, ...levels].map(({ skin }) => skin)
    const pose = new SharedPose(renderer.character.workspace, this.draws.records, skins)
    this.#clear()
    this.#listed = renderer.parts
    this.#pose = pose
    this.#at = pose.at
    this.#texels = pose.texels
    const parts = meshes.map((part) => {
      const Kind = part.object === part.source ? AdoptedPart : BatchedPart
      return new Kind(this, part, part.palette ? pose.placeOf(part.palette.skin) : UNSKINNED)
    })
    parts.forEach((part, i) => (part.nextPart = parts[i + 1]))
    this.#firstPart = parts[0]
    if (levels.length > 0)
      this.#levels = levels.map((level) => new BatchedLevel(this, level, meshes[0], pose.placeOf(level.skin)))
  }

  #clear(): void {
    for (let part = this.#firstPart; part; part = part.nextPart) part.leave()
    for (const level of this.#levels) level.leave()
    this.#pose?.free()
    this.#pose = this.#firstPart = undefined
    this.#levels = NONE
    this.renderer.restructure()
  }
}
