import { Vector3, type Frustum } from 'three'
import { isClipRule } from './actor'
import { DrawList } from './draw-list'
import { Instances } from './instances'
import { withRoom } from './time/glides'

const point = /* @__PURE__ */ new Vector3()

/** Poses each instance in the kernel, but only those that are seen, and only when their pose has changed. */
export class PosedInstances extends Instances {
  readonly #list = new DrawList(this)
  /** For each instance: the evaluation that last checked it, or minus the frame that it sits out; then its record's epoch. */
  #stamps = new Float64Array(0)
  #evaluation = 0
  #frame = 1
  /** Whether the list says what is seen. Until a renderer fills it, every instance counts as seen. */
  #isCulled = false
  /** Whether the next draw starts a new list. */
  #isFresh = true
  /** Whether a rule may give another pose for the same playheads. */
  #hasRules = false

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
    if (isFrame) this.#frame++
    if (!isFrame || !actor.display.isShown) return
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
      this.#isFresh = false
      this.#isCulled = true
    }
    const from = list.length
    list.add(frustum)
    for (let i = from; i < list.length; i++) this.#pose(list.at(i))
    if (list.length > from) this.actor.restore()
    return list.length > 0
  }

  /** Takes in changes of structure, and returns whether there were any. */
  #follow(): boolean {
    if (!this.wasRestructured()) return false
    this.reserve(this.count)
    this.#hasRules = !this.actor.constraints.every(isClipRule)
    return true
  }

  #poseSeen(): void {
    const { pace, object, placements, count } = this
    const list = this.#list
    // The frame in which all comes to rest may be the last, so nobody sits it out.
    const paced = pace.tick() && this.actor.steadyFor() === 0
    for (let index = 0; index < list.length; index++) {
      const i = list.at(index)
      if (i >= count) continue
      if (paced) point.fromArray(placements.matrices.array, i * 16 + 12).applyMatrix4(object.matrixWorld)
      if (paced && pace.waits(point, i)) this.#stamps[i * 2] = -this.#frame
      this.#pose(i)
    }
  }

  #pose(instance: number): void {
    const stamps = this.#stamps
    const checked = stamps[instance * 2]
    const isValid = stamps[instance * 2 + 1] === this.epoch
    if (isValid && (checked === this.#evaluation || checked === -this.#frame)) return
    const { actor, layout, records } = this
    const address = records.address + instance * layout.texels * 4
    actor.select(instance)
    const moved = actor.schedule.hasChanged(instance) || this.#hasRules || !isValid
    stamps[instance * 2] = this.#evaluation
    stamps[instance * 2 + 1] = this.epoch
    if (moved) layout.writePose(address)
    if (layout.writeValues(address) || moved) records.touch(instance * layout.texels, layout.texels)
  }
}
