import { Vector3, type Camera, type Frustum } from 'three'
import { LONGEST_INTERVAL } from '../character/pace'
import { Visibility } from '../character/visibility'
import { DrawList } from './draw-list'
import { Instances } from './instances'
import { withRoom } from './time/glides'

const point = /* @__PURE__ */ new Vector3()

const isFreeRule = (rule: object): boolean => !(rule instanceof Visibility)

/** Poses each instance in the kernel, but only those that are seen, and only when their pose has changed. */
export class PosedInstances extends Instances {
  readonly #list = new DrawList(this)
  /** For each instance, the evaluation that it was last checked in, and the epoch of its record. */
  #stamps = new Float64Array(0)
  #evaluation = 0
  #frame = 0
  /** Whether the list says what is seen. Until a renderer fills it, every instance counts as seen. */
  #isCulled = false
  /** Whether the next draw starts a new list. */
  #isFresh = true
  /** Whether a rule may give another pose for the same playheads. */
  #hasRules = false
  /** The cameras that drew the last frame. */
  readonly #cameras: Camera[] = []
  #cameraCount = 0

  get drawn(): number {
    return this.#list.length
  }

  reserve(count: number): void {
    this.records.reserve(count * this.layout.texels)
    this.lookup.reserve(Math.ceil(count / 4))
    this.placements.reserve(count)
    this.#stamps = withRoom(this.#stamps, count * 2)
  }

  advance(isFrame: boolean): void {
    const { actor, count } = this
    actor.schedule.capture()
    actor.schedule.read(0, count)
    this.#evaluation++
    this.#isFresh = true
    this.#follow()
    if (!isFrame || !actor.display.isShown) return
    this.#frame++
    if (this.#isCulled) this.#poseSeen()
    else for (let i = 0; i < count; i++) this.#pose(i)
    actor.restore()
  }

  markChanged(): void {
    this.#isFresh = true
  }

  show(frustum: Frustum | undefined): boolean {
    const list = this.#list
    if (this.#follow() || this.#isFresh) {
      // Read here rather than when animating, so that what moves the instances may run after that.
      this.placements.read(0, this.count)
      list.clear()
      this.#cameraCount = 0
      this.#isFresh = false
      this.#isCulled = true
    }
    const from = list.length
    list.add(frustum)
    for (let i = from; i < list.length; i++) this.#pose(list.at(i))
    if (list.length > from) this.actor.restore()
    return list.length > 0
  }

  override seenBy(camera: Camera): void {
    for (let i = 0; i < this.#cameraCount; i++) if (this.#cameras[i] === camera) return
    this.#cameras[this.#cameraCount++] = camera
  }

  /** Takes in changes of structure, and returns whether there were any. */
  #follow(): boolean {
    if (!this.wasRestructured()) return false
    this.reserve(this.count)
    this.#evaluation++
    this.#hasRules = this.actor.constraints.some(isFreeRule)
    return true
  }

  #poseSeen(): void {
    const list = this.#list
    const stamps = this.#stamps
    // The frame in which all comes to rest may be the last, so nobody sits it out.
    const paced = this.fullRateDistance < Infinity && this.#cameraCount > 0 && this.actor.steadyFor() === 0
    for (let index = 0; index < list.length; index++) {
      const i = list.at(index)
      if (i >= this.count) continue
      const waits = paced && stamps[i * 2 + 1] === this.epoch && (this.#frame + i) % this.#intervalOf(i) !== 0
      if (waits) stamps[i * 2] = this.#evaluation
      else this.#pose(i)
    }
  }

  #intervalOf(instance: number): number {
    point.fromArray(this.placements.matrices.array, instance * 16 + 12).applyMatrix4(this.object.matrixWorld)
    let nearest = Infinity
    for (let i = 0; i < this.#cameraCount; i++) {
      const { elements } = this.#cameras[i].matrixWorld
      const x = elements[12] - point.x
      const y = elements[13] - point.y
      const z = elements[14] - point.z
      nearest = Math.min(nearest, x * x + y * y + z * z)
    }
    return Math.min(LONGEST_INTERVAL, Math.ceil(Math.sqrt(nearest) / this.fullRateDistance)) | 0 || 1
  }

  #pose(instance: number): void {
    const stamps = this.#stamps
    if (stamps[instance * 2] === this.#evaluation) return
    const { actor, layout, records } = this
    const address = records.address + instance * layout.texels * 4
    actor.select(instance)
    const moved =
      actor.schedule.hasChanged(instance) || this.#hasRules || stamps[instance * 2 + 1] !== this.epoch
    stamps[instance * 2] = this.#evaluation
    stamps[instance * 2 + 1] = this.epoch
    if (moved) layout.writePose(address)
    if (layout.writeValues(address) || moved) records.touch(instance * layout.texels, layout.texels)
  }
}
