import { warn } from '../logger'
import { cells, claimCells } from '../memory/cells'
import { NO_CLOCK, type Clock } from './clock'
import { FADE, isFading, readFade, startFade, TARGET } from './fade'
import { checkInput, isLive, isPerInstance, readInput } from './input'
import type { Input, LiveInput, PerInstance } from './input'
import { change, evaluated, WHOLE } from './moment'

/** A weight that fades to each new value. */
export class Fader {
  /** The address of its fade. */
  readonly at: number
  live: LiveInput<number> | undefined = undefined
  /** The clock that its fades run on. */
  clock: Clock = NO_CLOCK
  #polledPass = -1
  #isShown = false
  /** How long a change takes. */
  fade = 0
  /** A crowd's weights, and the fade of each, by which an instance multiplies the weight of the whole. */
  each: Float32Array | undefined = undefined
  instances: Float64Array | undefined = undefined
  /** The inspector's weight. It hides the program's, which goes on being read and faded underneath. */
  override: number | undefined = undefined

  /** Its fade may be a part of another record. */
  constructor(at?: number) {
    this.at = at ?? claimCells(this, FADE)
    cells[this.at + TARGET] = 1
  }

  /** The weight that it is heading for. */
  get target(): number {
    return cells[this.at + TARGET]
  }

  /** `isPolled`: a frame has found it changed, so it counts from the frame before, as a ref does. */
  set(what: string, weight: PerInstance<Input<number>>, isPolled = false): void {
    const { clock } = this
    const input = isPerInstance(weight) ? 1 : weight
    checkInput(what, input, 0)
    clock.edit()
    this.each = isPerInstance(weight) ? weight : undefined
    this.live = isLive(input) ? input : undefined
    if (typeof input === 'function') return
    change.to = typeof input === 'number' ? input : (input.current ?? 0)
    change.time = isPolled ? clock.previous : clock.time
    this.#start()
  }

  /** Reads a ref or getter, once in each pass. */
  poll(): void {
    const { pass } = this.clock.root
    if (this.#polledPass === pass) return
    this.#polledPass = pass
    this.read()
  }

  read(): void {
    const { live } = this
    this.clock.sync()
    if (live) {
      // A number that shares a variable with anything else would be boxed.
      if (typeof live === 'object' && typeof live.current === 'number') change.to = live.current
      else change.to = readInput(live) ?? 0
      if (change.to !== cells[this.at + TARGET]) this.#follow()
    }
    this.#isShown = true
  }

  /** Leaves the weight at `evaluated.time` in `evaluated.fade`. */
  evaluate(instance: number): void {
    if (this.override !== undefined) return void (evaluated.fade = this.override)
    readFade(cells, this.at)
    if (instance === WHOLE || !this.instances) return
    const whole = evaluated.fade
    readFade(this.instances, instance * FADE)
    evaluated.fade *= whole
  }

  get isFading(): boolean {
    return this.clock.rate !== 0 && isFading(cells, this.at, this.clock)
  }

  #follow(): void {
    if (!(change.to >= 0 && change.to < Infinity)) {
      warn('A ref or getter gave a weight that is negative or not a number. It counts as 0.')
      change.to = 0
    }
    change.time = this.clock.previous
    this.#start()
  }

  #start(): void {
    // The first weight is there from the first frame.
    change.span = this.#isShown ? this.fade : 0
    if (change.to !== cells[this.at + TARGET]) startFade(cells, this.at)
  }
}
