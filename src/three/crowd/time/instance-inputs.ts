import { warn } from '../../../core/logger'
import { cells, withRoom } from '../../../core/memory/cells'
import { remember } from '../../../core/remember'
import { countInstances } from '../../../core/time/check-instance'
import type { InstanceSet } from '../../../core/time/clock'
import type { Controller } from '../../../core/time/controller'
import type { Fader } from '../../../core/time/fader'
import { topGroupOf } from '../../../core/time/group'
import { change } from '../../../core/time/moment'
import { ANCHOR, RATE } from '../../../core/time/line'
import { IS_FROM_END, PLAYHEAD, SPEED, START } from '../../../core/time/playhead'
import { InstanceFades } from './instance-fades'

// These outlive their tracks, which React takes away and brings back around a suspension.
const weights = /* @__PURE__ */ new WeakMap<Fader, WeightInput>()
const timings = /* @__PURE__ */ new WeakMap<Controller, TimingInput>()

/** Whether a transition or a blend space steers each instance in its own way. */
export const isSteered = (controller: Controller): boolean => (topGroupOf(controller)?.count ?? 0) > 0

function checkLength(array: Float32Array | undefined, count: number): void {
  if (array && array.length < count)
    warn("One of a crowd's arrays is shorter than its count. Give one number for each instance.")
}

/** Carries a controller's or layer's array of weights into its instances' fades. It costs nothing until there is one. */
export class WeightInput {
  readonly fades = new InstanceFades(1)
  readonly #fader: Fader

  static of(fader: Fader): WeightInput {
    return remember(weights, fader, () => new WeightInput(fader))
  }

  private constructor(fader: Fader) {
    this.#fader = fader
  }

  resize(count: number): void {
    const fader = this.#fader
    if (fader.each ?? fader.instances) fader.instances = this.fades.resize(count)
  }

  poll(instances: InstanceSet): void {
    if (!this.#fader.each && !this.#fader.instances) return
    // Another crowd may share it, and have more instances.
    this.resize(Math.max(this.fades.count, instances.count))
    checkLength(this.#fader.each, instances.count)
    this.fades.follow(this.#fader, instances)
  }
}

/** Carries a controller's arrays of timings into its instances' playheads. */
export class TimingInput {
  readonly controller: Controller
  readonly weight: WeightInput
  /** What `fadeTo` lets through. */
  gates: InstanceFades | undefined = undefined
  /** How many instances have set out. */
  #started = 0

  static of(controller: Controller): TimingInput {
    return remember(timings, controller, () => new TimingInput(controller))
  }

  private constructor(controller: Controller) {
    this.controller = controller
    this.weight = WeightInput.of(controller.fader)
  }

  /** Gives each instance a playhead of its own from now on. */
  divide(): void {
    this.controller.playheads = new Float64Array(0)
    this.controller.group?.restructure()
  }

  /** Instances that join set out from where the whole is. */
  resize(): void {
    const { controller } = this
    const { each, at, cursor } = controller
    const count = countInstances(controller)
    if ((each?.speed ?? each?.start) && !controller.playheads) this.divide()
    this.weight.resize(count)
    this.#started = Math.min(this.#started, count)
    const isShifted = each?.offset ?? each?.time ?? controller.shifts
    if (isShifted) controller.shifts = withRoom(controller.shifts ?? new Float64Array(0), 2 * count)
    if (this.gates) controller.gates = this.gates.resize(count)
    cursor?.resize(cursor.onInstanceEvent ? count : 0)
    if (!controller.playheads) return
    const playheads = (controller.playheads = withRoom(controller.playheads, count * PLAYHEAD))
    for (let i = controller.count * PLAYHEAD; i < count * PLAYHEAD; i++)
      playheads[i] = cells[at + (i % PLAYHEAD)]
    controller.count = count
  }

  poll(instances: InstanceSet): void {
    const { controller } = this
    const { each } = controller
    controller.poll()
    this.weight.poll(instances)
    if (each) {
      checkLength(each.speed, instances.count)
      checkLength(each.start, instances.count)
      checkLength(each.offset, instances.count)
      checkLength(each.time, instances.count)
      if (controller.shifts) this.#readShifts(controller.shifts, instances)
      for (let n = 0; (each.speed ?? each.start) && n < instances.changedCount; n++)
        this.#read(instances.changedAt(n))
    }
    this.#started = Math.max(this.#started, instances.count)
  }

  /** Whether some instance may move although the whole would not. */
  get isMoving(): boolean {
    const { controller, gates } = this
    const { time, rate } = controller.clock
    if (rate === 0) return false
    if (time < this.weight.fades.until || (gates && time < gates.until)) return true
    const isSpread = controller.influence > 0 && (controller.each ?? controller.playheads) !== undefined
    return (
      (isSteered(controller) || isSpread) &&
      controller.rate !== 0 &&
      controller.duration > 0 &&
      !controller.isPinned
    )
  }

  #readShifts(shifts: Float64Array, instances: InstanceSet): void {
    const { offset: offsets, time: times } = this.controller.each!
    for (let n = 0; n < instances.changedCount; n++) {
      const i = instances.changedAt(n)
      const offset = offsets && i < offsets.length && Number.isFinite(offsets[i]) ? offsets[i] : 0
      shifts[2 * i + 1] = times && i < times.length && Number.isFinite(times[i]) ? times[i] : 0
      if (offset === shifts[2 * i]) continue
      shifts[2 * i] = offset
      if (i < this.#started) this.controller.jumped(i)
    }
  }

  #read(instance: number): void {
    const { controller } = this
    const { speed: speeds, start: starts } = controller.each!
    const playheads = controller.playheads!
    const at = instance * PLAYHEAD
    const speed = speeds && instance < speeds.length ? speeds[instance] : NaN
    const start = starts && instance < starts.length ? starts[instance] : NaN
    if (Number.isFinite(speed) && speed !== playheads[at + SPEED]) {
      change.to = speed
      change.time = controller.clock.previous
      if (instance < this.#started) controller.changeSpeed(instance)
      else {
        // It has had this speed all along.
        playheads[at + ANCHOR] *= speed
        playheads[at + RATE] *= speed
        playheads[at + SPEED] = speed
        playheads[at + IS_FROM_END] = speed < 0 ? 1 : 0
      }
    }
    if (Number.isFinite(start) && start !== playheads[at + START]) controller.restart(instance, start)
  }
}
