import { Vector3, type Frustum } from 'three'
import { NONE } from '../../core/animator'
import { cells } from '../../core/memory/cells'
import type { Table } from '../../core/posing/workspace'
import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { deferredThree, type Culler } from '../deferred'
import { isVisibleUpTo } from '../meshes/is-visible'
import type { Part, PartOwner } from '../meshes/part'
import type { CharacterObject } from './character-object'
import { LiveBones } from './live-bones'
import { PartList } from './part-list'
import type { UpdateRate } from './update-rate'
import { boneTable, markUsedBones } from './used-bones'

const point = /* @__PURE__ */ new Vector3()
/** While all parts were shown, it looks for hidden ones once in this many poses. To miss one only costs time. */
const LOOK_INTERVAL = 32
/** A batch draws from its own texture, so there its palettes are left out once this many poses have gone unread. */
const MOST_UNREAD = 32

/** Lights, cameras and a mesh with things on it matter wherever they are. */
const isCulled = ({ object, node }: Part): boolean =>
  'isMesh' in object && object.frustumCulled && object.children.length === 0 && node >= 0

/** Decides when a character's pose has to be carried into its palettes and scene objects, and does it. */
export class SkinnedRenderer extends PartList {
  /** Whether the palettes and objects show an older pose than the character's. */
  stale = true
  /** Counts the poses that it has taken. */
  version = 0
  /** Whether any of its bones' nodes has to be written on each pose. */
  followsBones = false
  /** Exists once it has a `fullRateDistance`. */
  updateRate: UpdateRate | undefined = undefined
  /**
   * Whether every frustum turned it down in the last frame that was drawn. It is learnt from the renderers' own
   * tests, which every camera and every shadow map makes, so none has to be declared.
   */
  isOffScreen = false
  wasSeen = false
  #wasTested = false
  /** How many poses it has taken since its palettes were last read. */
  #unread = 0
  /** The bones that the shown parts need; missing when that has to be worked out again. */
  #bones: Table | undefined = undefined
  /** The parts that `#bones` leaves out. */
  #hidden: readonly Part[] = NONE
  /** Whether the last pose left out the hidden parts' bones. */
  #partial = false
  #posing = false
  /** Whether the root's `posedOn` is set. */
  #isDone = false
  /** Whether it is far away, and draws an older pose until its turn comes. */
  #late = false
  #culling: Culler | undefined = undefined

  constructor(character: PartOwner['character'], object: CharacterObject, onCpu: boolean) {
    super(character, object, onCpu)
    object.renderer = this
  }

  /** Whether neither it nor anything above it is invisible. */
  get isShown(): boolean {
    return isVisibleUpTo(this.object, null)
  }

  /** Makes the scene nodes for bones, if it has none yet. */
  get bones(): LiveBones {
    return (this.liveBones ??= new LiveBones(this))
  }

  /** The frame's turn: poses it if it is seen, changed and due. */
  present(): void {
    const { wasSeen } = this
    if (this.#wasTested || wasSeen) this.isOffScreen = !wasSeen && this.parts.every(isCulled)
    this.#wasTested = this.wasSeen = false
    if (this.updateRate) this.#waitForTurn(this.updateRate)
    const { character } = this
    if (!character.hasSkipped) this.#poseIfShown(wasSeen)
    const isDone =
      !this.stale &&
      !this.#partial &&
      !character.stack &&
      !character.hasSkipped &&
      this.softSkins.length === 0
    if (isDone !== this.#isDone) this.object.posedOn = isDone ? character.director.clock : undefined
    this.#isDone = isDone
  }

  /** three is updating the scene's matrices, by when the program has moved what it is going to. */
  poseForScene(): void {
    this.character.recheck()
    this.#poseIfShown()
  }

  poseForDrawing(): void {
    this.wasSeen = true
    this.#readPalettes()
    if (this.stale) this.#pose(false)
  }

  poseFor(part: Part): void {
    if (!part.object.visible) return this.poseFully()
    this.#readPalettes()
    this.character.refresh()
    if (this.stale || this.#partial) this.#pose(false)
  }

  poseFully(forRenderer = false): void {
    if (this.#late && !forRenderer) this.stale = true
    this.#readPalettes()
    this.character.refresh()
    if (!this.stale && !this.#partial && this.softSkins.length === 0) return
    if (this.#pose(true)) this.#updateChildren()
  }

  /** Somebody asks where an object under the root is. While the character reads its inputs, that is itself. */
  poseForWorldMatrices(): void {
    if (this.character.isUpdating) return
    this.character.recheck()
    this.poseFully()
  }

  isInFrustum(part: Part, frustum: Frustum): boolean {
    if (!this.parts.includes(part)) return false
    this.#wasTested = true
    // Morph weights change without making the pose stale.
    if (this.stale || (this.isOffScreen && this.softSkins.length > 0)) {
      const culling = this.isOffScreen && (this.#culling ??= deferredThree.cullerFor?.(this.parts))
      if (culling && !culling.mightShow(part, frustum)) return false
      if (this.#pose(false)) this.#updateChildren()
    }
    const inside = frustum.intersectsObject(part.object)
    if (inside) this.wasSeen = true
    return inside
  }

  /**
   * The pose writes only a rigid part's matrix. drei's `<Clone>` calls `clone` if it finds a skinned mesh, and otherwise
   * reads each part's position, rotation and scale.
   */
  listTransforms(): void {
    if (this.palettes.length > 0 && !this.onCpu) return
    if (this.version === 0) this.poseForWorldMatrices()
    for (const { object } of this.rigidParts)
      object.matrix.decompose(object.position, object.quaternion, object.scale)
  }

  /** Parts, tracks or bones' nodes came or went. */
  restructure(): void {
    this.#bones = this.#culling = undefined
    this.object.listedChildren = -1
    this.object.posedOn = undefined
    this.#isDone = false
    this.stale = true
  }

  dispose(): void {
    this.seat?.leave()
    this.restructure()
    this.liveBones?.dispose()
    for (const part of this.parts) this.removePart(part)
    this.character.workspace.leave(this)
    if (this.object.renderer === this) this.object.renderer = undefined
  }

  #readPalettes(): void {
    if (this.#unread > MOST_UNREAD) this.stale = true
    this.#unread = 0
  }

  /** Lets a distant character keep its last pose for this frame. */
  #waitForTurn(rate: UpdateRate): void {
    const stale = this.stale || this.#late
    point.setFromMatrixPosition(this.object.matrixWorld)
    // The frame in which it comes to rest may be the last, so it never sits that one out.
    this.#late =
      rate.tick() && stale && !!this.#bones && rate.waits(point, 0) && this.character.steadyFor() === 0
    this.stale = stale && !this.#late
  }

  /** One that was drawn in the last frame is taken to be shown still, which spares the frame all of its scene objects. */
  #poseIfShown(wasSeen = false): void {
    const { character } = this
    const isBehind = character.isEdited || character.hasSkipped
    const isNeeded = this.stale || isBehind || this.#partial || this.softSkins.length > 0
    if (isNeeded && (!this.isOffScreen || this.liveBones) && (wasSeen || this.isShown)) this.#pose(false)
  }

  /** Returns false if it can't just now: it is disposed of, or one of its own callbacks is asking. */
  #pose(everything: boolean): boolean {
    const { character } = this
    character.refresh()
    if (this.#posing || character.disposed || character.stack?.solve.isOpen) return false
    this.#posing = true
    try {
      const bones = this.#neededBones()
      const partial = !everything && this.#hidden.length > 0
      if (this.stale || (this.#partial && !partial)) {
        // First, so that a modifier that throws does so once, and leaves the last pose to be drawn.
        this.stale = this.#late = false
        this.#partial = partial
        const { workspace } = character
        if (workspace.owner !== character) character.solve(everything ? workspace.allBones : bones)
        // A modifier may have taken parts away, or disposed of it all.
        if (this.#bones) this.#write()
      }
      const { softSkins } = this
      for (let i = 0; i < softSkins.length; i++)
        if (everything || softSkins[i].part.object.visible) softSkins[i].update()
      return true
    } finally {
      this.#posing = false
    }
  }

  /** Copies the pose out of the workspace. */
  #write(): void {
    const { rigidParts, paletteList: list } = this
    this.#unread = this.seat && this.softSkins.length === 0 ? this.#unread + 1 : 0
    const first = this.#unread > MOST_UNREAD ? this.ownPalettes : 0
    for (let left = (cells[list] | 0) - first, at = list + 1 + 4 * first; left > 0; left--, at += 4)
      kernel.palette(cells[at] | 0, cells[at + 1] | 0, cells[at + 2] | 0, cells[at + 3] | 0)
    for (let i = 0; i < rigidParts.length; i++)
      rigidParts[i].object.matrix.fromArray(heap.f32, this.character.workspace.modelOf(rigidParts[i].node))
    if (this.followsBones) this.liveBones!.follow()
    this.version++
  }

  #neededBones(): Table {
    if (this.#bones && this.#hidden.length === 0 && this.version % LOOK_INTERVAL !== 0) return this.#bones
    const { parts } = this
    let hidden = 0
    let same = this.#bones !== undefined
    for (let i = 0; i < parts.length && same; i++) {
      if (!parts[i].object.visible && this.#hidden[hidden++] !== parts[i]) same = false
    }
    return same && hidden === this.#hidden.length ? this.#bones! : this.#listBones()
  }

  /** Apart from {@link #neededBones}, because V8 allocates on entering any function that holds a closure. */
  #listBones(): Table {
    const { workspace } = this.character
    const hidden = this.parts.filter((part) => !part.object.visible)
    const shown = this.parts.filter((part) => part.object.visible)
    const shared = this.palettes.flatMap(({ hasGuests, skin }) => (hasGuests ? [...skin.joints] : []))
    const followed = [...(this.liveBones?.followed ?? []), ...(this.seat?.bones ?? []), ...shared]
    const key = `${shown.map(({ source }) => source.id)} of ${this.parts.length} and ${followed}`
    const mark = (): Uint8Array => markUsedBones(workspace.rig, shown, hidden.length > 0, followed)
    this.listTargets()
    this.stale ||= this.#partial
    this.#hidden = hidden.length > 0 ? hidden : NONE
    return (this.#bones = boneTable(workspace, key, mark, this))
  }

  #updateChildren(): void {
    const { children } = this.object
    for (let i = 0; i < children.length; i++) children[i].updateMatrixWorld(true)
  }
}
