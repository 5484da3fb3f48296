import { Vector3, type Frustum, type Object3D } from 'three'
import type { Table } from '../../core/posing/workspace'
import { heap } from '../../kernel/heap'
import type { Part } from '../meshes/part'
import type { Character } from './character'
import type { CharacterObject } from './character-object'
import type { LiveBones } from './live-bones'
import type { Pace } from './pace'
import { PartList } from './part-list'
import { Sight } from './sight'
import { boneTable, markUsedBones } from './used-bones'

const isPlain = ({ palette, object }: Part): boolean => palette !== undefined && object.visible
const point = /* @__PURE__ */ new Vector3()

/** Decides when a character's pose has to be carried into its palettes and scene objects, and does it. */
export class Display extends PartList {
  readonly sight = new Sight()
  liveBones: LiveBones | undefined = undefined
  /** Exists once it has a `fullRateDistance`. */
  pace: Pace | undefined = undefined
  /** Counts the poses that it has taken. */
  version = 0
  /** Whether the palettes and objects show an older pose than the character's. */
  stale = true
  /** Kept here as well as on the character, which a frame then need not touch. */
  cruising = false
  /** The bones that the shown parts need; missing when that has to be worked out again. */
  #bones: Table | undefined = undefined
  /** The parts that `#bones` leaves out. */
  #hidden: readonly Part[] = []
  /** Whether the last pose left out the hidden parts' bones. */
  #partial = false
  #posing = false
  /** Whether it is far away, and draws an older pose until its turn comes. */
  #late = false

  constructor(character: Character, object: CharacterObject, onCpu: boolean) {
    super(character, object, onCpu)
    object.display = this
  }

  /** Whether neither it nor anything above it is invisible. */
  get isShown(): boolean {
    let object: Object3D | null = this.object
    while (object?.visible) object = object.parent
    return object === null
  }

  /** Lets a distant character keep its last pose for this frame. */
  keepPace(pace: Pace): void {
    const stale = this.stale || this.#late
    point.setFromMatrixPosition(this.object.matrixWorld)
    // The frame in which it comes to rest may be the last, so it never sits that one out.
    this.#late =
      pace.tick() && stale && !!this.#bones && pace.waits(point, 0) && this.character.steadyFor() === 0
    this.stale = stale && !this.#late
  }

  /** Poses it, unless it is hidden or off screen. */
  poseIfShown(): void {
    if (this.#settleCruise()) return
    const needed = this.stale || this.#partial || this.softSkins.length > 0 || this.character.isBehind
    if (!needed || (this.sight.offScreen && !this.liveBones) || !this.isShown) return
    this.character.catchUp()
    this.#pose(false)
  }

  /** A renderer is about to draw it. */
  poseForDrawing(): void {
    this.sight.seen = true
    this.object.lane?.poseAimed()
    if (!this.stale) return
    this.character.catchUp()
    this.#pose(false)
  }

  /** Brings one part up to date, whether or not it is shown. */
  poseFor(part: Part): void {
    if (this.#settleCruise()) return
    if (!part.object.visible) return this.poseFully()
    this.character.catchUp()
    if (this.stale || this.#partial) this.#pose(false)
  }

  /** Brings everything up to date, for a reader. A renderer leaves a distant character to wait for its turn. */
  poseFully(forRenderer = false): void {
    if (this.character.disposed || this.#posing || this.#settleCruise()) return
    if (this.#late && !forRenderer) this.stale = true
    this.character.catchUp()
    if (!this.stale && !this.#partial && this.softSkins.length === 0) return
    this.#pose(true)
    this.#updateChildren()
  }

  /** Somebody asks where an object under the root is. While the character reads its inputs, that is itself. */
  poseForWorldMatrices(): void {
    if (!this.character.isUpdating) this.poseFully()
  }

  isInFrustum(part: Part, frustum: Frustum): boolean {
    this.sight.tested = true
    this.object.lane?.poseAimed()
    // Morph weights change without making the pose stale.
    if (this.stale || (this.sight.offScreen && this.softSkins.length > 0)) {
      if (this.sight.offScreen && !this.sight.mightShow(part, frustum)) return false
      this.character.catchUp()
      this.#pose(false)
      this.#updateChildren()
    }
    const inside = frustum.intersectsObject(part.object)
    if (inside) this.sight.seen = true
    return inside
  }

  dispose(): void {
    for (const part of this.parts) this.removePart(part)
    this.liveBones?.dispose()
    if (this.object.display === this) this.object.display = undefined
  }

  /** Whether writing the palettes is all that a pose takes. */
  get isPlain(): boolean {
    return !this.liveBones && this.softSkins.length === 0 && this.parts.every(isPlain)
  }

  /** Lets the autopilot finish. Returns whether it has written this frame's palettes, so that nothing need be woken. */
  #settleCruise(): boolean {
    this.object.lane?.poseAimed()
    return !this.stale && this.cruising
  }

  #pose(everything: boolean): void {
    this.#posing = true
    const bones = this.#neededBones()
    const partial = !everything && !this.liveBones && this.#hidden.length > 0
    if (this.stale || (this.#partial && !partial)) {
      const { character, palettes, parts } = this
      const { workspace } = character
      if (workspace.owner !== character)
        character.solve(everything || this.liveBones ? workspace.allBones : bones)
      for (let i = 0; i < palettes.length; i++) palettes[i].write()
      for (let i = 0; i < parts.length; i++) {
        if (parts[i].palette) continue
        parts[i].object.matrix.fromArray(heap.f32, workspace.modelOf(parts[i].node))
      }
      this.liveBones?.follow()
      this.stale = this.#late = false
      this.#partial = partial
      this.version++
    }
    for (let i = 0; i < this.softSkins.length; i++) {
      if (everything || this.softSkins[i].part.object.visible) this.softSkins[i].update()
    }
    this.#posing = false
  }

  #neededBones(): Table {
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
    const { parts } = this
    this.stale ||= this.#partial
    this.#hidden = parts.filter((part) => !part.object.visible)
    const shown = parts.filter((part) => part.object.visible)
    const { workspace, model } = this.character
    const list = (): Table => boneTable(workspace, markUsedBones(model.rig, shown, this.#hidden.length > 0))
    const asLoaded = shown.length === model.parts.length && parts.every(({ node }) => node >= 0)
    return (this.#bones = asLoaded ? workspace.share(model, list) : list())
  }

  #updateChildren(): void {
    const { children } = this.object
    for (let i = 0; i < children.length; i++) children[i].updateMatrixWorld(true)
  }

  partsChanged(): void {
    this.character.wake()
    this.#bones = this.sight.loose = undefined
    this.stale = true
  }
}
