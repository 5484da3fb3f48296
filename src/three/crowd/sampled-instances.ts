import type { Frustum } from 'three'
import { cells } from '../../core/memory/cells'
import type { Controller } from '../../core/time/controller'
import { FADE, readFade, TARGET } from '../../core/time/fade'
import { evaluated, WHOLE } from '../../core/time/moment'
import { ANCHOR, ANCHOR_TIME, RATE } from '../../core/time/line'
import { LOOP } from '../../core/time/playhead'
import { heap } from '../../kernel/heap'
import { PLACE_TEXELS } from '../instancing/shading'
import { bake, type BakedClip } from './bake'
import { Instances } from './instances'
import { SeenCells } from './seen-cells'
import { isSteered } from './time/instance-inputs'

/** The most clips that the shader mixes for one instance. */
const MOST_SLOTS = 4
// What `#measure` finds for each clip of one instance.
const SCORE = 0
const ORIGIN = 1
const SPEED = 2
const SHARE = 3
const MEASURE = 4

/** Whether a group gives each instance a share of the weight, which the inspector's override leaves out. */
const hasShares = (controller: Controller): boolean => isSteered(controller) && !controller.isOverridden
/** Whether instances run by the clock, rather than all with the controller's own playhead. */
const isSpread = (controller: Controller): boolean =>
  !controller.isPinned && (controller.playheads !== undefined || isSteered(controller))

/**
 * Leaves the sampling to the vertex shader. A frame writes two texels for each controller: (time, 0, influence,
 * clock time) and (first frame, steps, duration, loop). An instance has two for each slot, written only when it
 * changes: (controller, origin, speed, weight) and a fade. Its position is its origin plus its speed times the time.
 */
export class SampledInstances extends Instances {
  readonly seen: SeenCells = new SeenCells(this)
  #clips: BakedClip[] = []
  /** The version of the layout that they were baked for. */
  #bakedFor = -1
  /** For each clip, what its instances' slots were filled from. A change to any of it means that all are read again. */
  #checksums = new Float64Array(0)
  #measures = new Float64Array(0)

  reserve(count: number): void {
    this.markChanged(WHOLE)
    this.reserveTextures(
      [this.seen.texture, Math.ceil(count / 4)],
      [this.attributes.texture, count * PLACE_TEXELS],
      [this.lookup, count * this.slots * 2],
    )
  }

  update(): void {
    this.#follow()
    const { clocks, skeleton } = this
    for (let c = 0; c < this.#clips.length; c++) {
      const { timing, first, steps } = this.#clips[c]
      const { controller } = timing
      const { clock, duration, at: record } = controller
      const { f32 } = heap
      const at = clocks.address + c * 8
      evaluated.time = clock.time
      controller.locate(WHOLE)
      f32[at] = isSpread(controller) ? clock.time : controller.position
      f32[at + 2] = hasShares(controller) && controller.isInPlay ? evaluated.influence : controller.influence
      f32[at + 3] = clock.time
      f32[at + 4] = first
      f32[at + 5] = steps
      f32[at + 6] = duration
      f32[at + 7] = cells[record + LOOP]
      clocks.touch(c * 2, 2)
      // With more clips than slots, a clip that comes in needs the place of one that has gone.
      let checksum =
        (f32[at + 2] > 0 && this.#clips.length > MOST_SLOTS ? 1 : 0) + (isSteered(controller) ? 2 : 0)
      if (isSpread(controller))
        checksum +=
          evaluated.beginning +
          cells[record + ANCHOR] +
          cells[record + RATE] * (Math.PI - cells[record + ANCHOR_TIME])
      if (checksum !== this.#checksums[c]) this.markChanged(WHOLE)
      this.#checksums[c] = checksum
    }
    const instances = skeleton.instanceSet
    const { grid } = this.seen
    const { areAllChanged } = instances
    if (areAllChanged) grid.sort()
    if (instances.changedCount > 0) this.version++
    for (let n = 0; n < instances.changedCount; n++) {
      this.#read(instances.changedAt(n))
      if (!areAllChanged) grid.follow(instances.changedAt(n))
    }
    instances.clear()
    this.isFresh = true
  }

  markChanged(instance: number): void {
    this.skeleton.instanceSet.markChanged(instance)
  }

  show(frustum: Frustum | undefined): boolean {
    const { skeleton, seen } = this
    if (skeleton.instanceSet.changedCount > 0 || this.isRestructured) skeleton.isEdited = true
    skeleton.refresh()
    if (skeleton.disposed) return false
    if (this.isFresh) seen.clear(this.count)
    this.isFresh = false
    seen.add(frustum)
    return seen.length > 0
  }

  #follow(): void {
    if (!this.takeStructure()) return
    const { skeleton, layout } = this
    const kept = this.#bakedFor === layout.version ? this.#clips : undefined
    this.#bakedFor = -1
    this.#clips = bake(skeleton, layout, this.records, kept)
    this.#bakedFor = layout.version
    this.#checksums = new Float64Array(this.#clips.length)
    this.#measures = new Float64Array(this.#clips.length * MEASURE)
    this.slots = Math.min(MOST_SLOTS, this.#clips.length)
    this.clocks.reserve(this.#clips.length * 2)
    this.reserve(this.count)
  }

  #read(instance: number): void {
    const { slots, lookup } = this
    this.attributes.read(instance, instance + 1)
    for (let c = 0; c < this.#clips.length; c++) this.#measure(instance, c)
    for (let slot = 0; slot < slots; slot++)
      this.#fill(instance, lookup.address + (instance * slots + slot) * 8)
    if (slots > 0) lookup.touch(instance * slots * 2, slots * 2)
  }

  /** Finds an instance's line through a clip, and ranks the clip by the most weight that it has from now on. */
  #measure(instance: number, clip: number): void {
    const { controller } = this.#clips[clip].timing
    const { clock, fader, gates, group } = controller
    const measures = this.#measures
    const at = clip * MEASURE
    const moment = this.skeleton.momentOf(instance)
    clock.locate(moment)
    controller.locate(instance)
    evaluated.influence = 1
    group?.steer(controller, moment)
    measures[at + SHARE] = hasShares(controller) ? evaluated.influence : 1
    measures[at + SPEED] = isSpread(controller) ? evaluated.rate : 1
    measures[at + ORIGIN] =
      evaluated.position - (isSpread(controller) ? evaluated.rate * clock.time : controller.position)
    let score = measures[at + SHARE] * (heap.f32[this.clocks.address + clip * 8 + 2] > 0 ? 1 : 1e-6)
    for (let g = 0; g < 2 && !controller.isOverridden; g++) {
      const fades = g === 0 ? fader.instances : gates
      if (fades) readFade(fades, instance * FADE)
      if (fades) score *= Math.max(evaluated.fade, fades[instance * FADE + TARGET])
    }
    measures[at + SCORE] = score
  }

  /** Gives a slot to the best clip that has none yet. */
  #fill(instance: number, at: number): void {
    const measures = this.#measures
    const { f32 } = heap
    let best = 0
    for (let c = MEASURE; c < measures.length; c += MEASURE)
      if (measures[c + SCORE] > measures[best + SCORE]) best = c
    measures[best + SCORE] = -1
    const { fader, gates, isOverridden } = this.#clips[best / MEASURE].timing.controller
    const fades = isOverridden ? undefined : (gates ?? fader.instances)
    f32[at] = best / MEASURE
    f32[at + 1] = measures[best + ORIGIN]
    f32[at + 2] = measures[best + SPEED]
    f32[at + 3] =
      measures[best + SHARE] *
      (fades && gates && fader.instances ? fader.instances[instance * FADE + TARGET] : 1)
    for (let c = 0; c < FADE; c++) f32[at + 4 + c] = fades ? fades[instance * FADE + c] : c < 2 ? 1 : 0
  }
}
