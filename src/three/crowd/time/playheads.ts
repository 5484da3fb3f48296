import type { Controller } from '../../../core/time/controller'
import { Glides, withRoom } from './glides'
import { InstanceWeights } from './instance-weights'

/** An instance's position is ANCHOR + SHIFT + SPEED x how far the controller itself has gone. */
export const ANCHOR = 0
export const SHIFT = 1
export const SPEED = 2
const START = 3
export const PLAYHEAD = 4

/** Where each instance is in one controller's clips, and how much it shows of them. */
export class Playheads {
  readonly controller: Controller
  readonly weights: InstanceWeights
  /** What `fadeTo` lets through. */
  gates: Glides | undefined = undefined
  numbers = new Float64Array(0)
  /** The controller's own state in this frame. */
  position = 0.5
  influence = 0.5
  elapsed = 0.5
  offset = 0.5
  /** Whether instances differ in time. */
  isSpread = false
  /** Whether `fadeTo` made the controller, and so places its instances. */
  readonly #placed: boolean
  #elapsedBefore = 0.5
  #start = NaN
  #arrays: Controller['each'] = undefined
  /** How many instances have set out. */
  #started = 0

  constructor(controller: Controller, placed = false) {
    this.controller = controller
    this.weights = new InstanceWeights(controller.fader)
    this.#placed = this.isSpread = placed
    if (placed) this.gates = new Glides(0)
  }

  resize(count: number): void {
    this.numbers = withRoom(this.numbers, count * PLAYHEAD)
    this.#started = Math.min(this.#started, count)
    this.gates?.resize(count)
  }

  /** Notes how the evaluated controller stands. Returns whether every instance has to be read again. */
  capture(count: number): boolean {
    const { controller } = this
    const swapped = this.weights.capture(controller.clock, count) || this.#arrays !== controller.each
    this.#elapsedBefore = this.elapsed
    this.position = controller.position
    this.influence = controller.influence
    this.offset = controller.offset
    this.elapsed = controller.position - controller.beginning
    if (this.gates) this.gates.time = controller.clock.time
    if (this.#start !== controller.start) this.#started = 0
    this.#start = controller.start
    this.#arrays = controller.each
    if (controller.each) this.isSpread = true
    return swapped || this.#started < count
  }

  /** Takes in the user's arrays for a range of instances. */
  read(from: number, to: number): void {
    const { controller, numbers } = this
    const started = this.#started
    this.#started = Math.max(started, to)
    this.weights.glides?.follow(controller.fader, controller.clock, from, to)
    if (this.#placed) return
    const { speed: speeds, offset: offsets, start: starts, time: times } = controller.each ?? NO_ARRAYS
    for (let i = from, at = from * PLAYHEAD; i < to; i++, at += PLAYHEAD) {
      const shift = (offsets ? offsets[i] : 0) + (times ? times[i] : 0)
      numbers[at + SHIFT] = Number.isFinite(shift) ? shift : 0
      const start = starts && Number.isFinite(starts[i]) ? starts[i] : Infinity
      const before = i < started ? numbers[at + SPEED] : 1
      const speed = !speeds ? 1 : Number.isFinite(speeds[i]) ? speeds[i] : before
      if (i >= started || start !== numbers[at + START] || (speed !== before && this.#elapsedBefore === 0)) {
        const gone = start < Infinity ? controller.rate * (controller.clock.time - start) - this.elapsed : 0
        const fromEnd = speed < 0 !== controller.beginning > this.offset
        numbers[at + ANCHOR] = (fromEnd ? controller.duration : 0) + speed * gone
        numbers[at + START] = start
      } else if (speed !== before) {
        let position = numbers[at + ANCHOR] + before * this.#elapsedBefore
        if (controller.loop === false) {
          // A clip that has ended turns back at once, rather than first undoing the time that it stood still.
          const first = -this.offset - numbers[at + SHIFT]
          position =
            before * controller.speed > 0
              ? Math.min(position, first + controller.duration)
              : Math.max(position, first)
        }
        numbers[at + ANCHOR] = position - speed * this.#elapsedBefore
      }
      numbers[at + SPEED] = speed
    }
  }

  /** Makes the controller stand as it does for one instance. */
  select(instance: number): void {
    const { controller, numbers, gates } = this
    const { glides } = this.weights
    let { influence } = this
    if (glides) {
      glides.select(instance)
      influence *= glides.value
    }
    if (gates) {
      gates.select(instance)
      influence *= gates.value
    }
    controller.influence = influence
    if (influence === 0 || !this.isSpread) return
    const at = instance * PLAYHEAD
    controller.position =
      this.offset + numbers[at + ANCHOR] + numbers[at + SHIFT] + numbers[at + SPEED] * this.elapsed
    controller.wrap()
  }

  /** Makes the controller its own again. */
  restore(): void {
    const { controller } = this
    controller.position = this.position
    controller.influence = this.influence
    controller.wrap()
  }

  /** Whether some instance may move although the controller itself would not. */
  get isMoving(): boolean {
    const { controller, gates } = this
    const { time, rate } = controller.clock
    if (rate === 0) return false
    if ((gates && time < gates.until) || (this.weights.glides && time < this.weights.glides.until))
      return true
    return (
      this.isSpread &&
      this.influence > 0 &&
      controller.rate !== 0 &&
      controller.duration > 0 &&
      !controller.isPinned
    )
  }
}

const NO_ARRAYS: NonNullable<Controller['each']> = {}
