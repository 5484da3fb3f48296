import { Vector3, type Frustum } from 'three'
import { CHECKSUM } from '../../core/frame/row'
import { holdBlocks, releaseBlocks } from '../../core/memory/block'
import { cells, withRoom } from '../../core/memory/cells'
import { PLACE_TEXELS } from '../instancing/shading'
import { followsClips } from './crowd-skeleton'
import { Instances } from './instances'
import { SeenInstances } from './seen-instances'

// An instance's stamps: the evaluation that last checked it, or minus the frame that it sits out; its record's
// epoch; and the checksum of the samples that the record was posed from.
const CHECKED = 0
const EPOCH = 1
const POSED = 2
const STAMPS = 3

const point = /* @__PURE__ */ new Vector3()

/** Poses each instance in the kernel, but only those that are seen, and only when their pose has changed. */
export class PosedInstances extends Instances {
  readonly seen: SeenInstances = new SeenInstances(this)
  #stamps = new Float64Array(0)
  #evaluation = 0
  #frame = 1
  /** Whether the list says what is seen. Until a renderer fills it, every instance counts as seen. */
  #isCulled = false
  /** Whether a modifier may give another pose for the same playheads. */
  #hasModifiers = false

  reserve(count: number): void {
    const { seen, attributes, records, layout } = this
    const hasMoved = this.reserveTextures(
      [seen.texture, Math.ceil(count / 4)],
      [attributes.texture, count * PLACE_TEXELS],
      [records, count * layout.texels],
    )
    if (hasMoved) this.#startAfresh()
    this.#stamps = withRoom(this.#stamps, count * STAMPS)
  }

  update(isFrame: boolean): void {
    this.#evaluation++
    this.isFresh = true
    this.#follow()
    if (isFrame) this.#frame++
    if (!isFrame || !this.skeleton.renderer.isShown) return
    if (this.#isCulled) this.#poseSeen()
    else for (let i = 0; i < this.count; i++) this.#pose(i)
  }

  markChanged(): void {
    this.isFresh = true
  }

  show(frustum: Frustum | undefined): boolean {
    const list = this.seen
    this.skeleton.refresh()
    if (this.skeleton.disposed) return false
    if (this.#follow() || this.isFresh) {
      // Read here rather than when animating, so that what moves the instances may run after that.
      this.attributes.read(0, this.count)
      list.clear(this.count)
      this.version++
      this.isFresh = false
      this.#isCulled = true
    }
    const from = list.length
    list.add(frustum)
    holdBlocks()
    try {
      for (let i = from; i < list.length; i++) this.#pose(list.at(i))
    } finally {
      releaseBlocks()
    }
    return list.length > 0
  }

  /** The textures have lost what they held. */
  #startAfresh(): void {
    this.epoch++
    this.seen.clear(this.count)
    this.isFresh = true
  }

  /** Takes in changes of structure, and returns whether there were any. */
  #follow(): boolean {
    if (!this.takeStructure()) return false
    this.reserve(this.count)
    this.#startAfresh()
    this.#hasModifiers = !this.skeleton.modifiers.every(followsClips)
    return true
  }

  #poseSeen(): void {
    const { updateRate, object, attributes, count } = this
    const list = this.seen
    // The frame in which all comes to rest may be the last, so nobody sits it out.
    const isThrottled = updateRate.tick() && this.skeleton.steadyFor() === 0
    for (let index = 0; index < list.length; index++) {
      const i = list.at(index)
      if (i >= count) continue
      if (isThrottled)
        point.fromArray(attributes.matrices.array, i * 16 + 12).applyMatrix4(object.matrixWorld)
      if (isThrottled && updateRate.waits(point, i)) this.#stamps[i * STAMPS + CHECKED] = -this.#frame
      this.#pose(i)
    }
  }

  #pose(instance: number): void {
    const { skeleton, layout, records } = this
    const stamps = this.#stamps
    const at = instance * STAMPS
    const isValid = stamps[at + EPOCH] === this.epoch
    if (isValid && (stamps[at + CHECKED] === this.#evaluation || stamps[at + CHECKED] === -this.#frame))
      return
    // A callback may have disposed of the crowd, or made it smaller.
    if (skeleton.disposed || instance >= this.count) return
    const address = records.address + instance * layout.texels * 4
    skeleton.evaluate(skeleton.momentOf(instance))
    const isCarrying = skeleton.inertializer?.isCarrying(instance)
    const checksum = cells[skeleton.samples + CHECKSUM]
    const moved = checksum !== stamps[at + POSED] || isCarrying || this.#hasModifiers || !isValid
    stamps[at + CHECKED] = this.#evaluation
    stamps[at + EPOCH] = this.epoch
    stamps[at + POSED] = isCarrying ? NaN : checksum
    if (moved) layout.writePose(address)
    if (skeleton.disposed) return
    if (layout.writeValues(address) || moved) records.touch(instance * layout.texels, layout.texels)
  }
}
