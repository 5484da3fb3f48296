import { checkNumber, SinewError } from '../errors'
import type { Clock } from '../time/clock'
import { Fader } from '../time/fader'
import { isPerInstance, type Input, type PerInstance } from '../time/input'
import { evaluated, WHOLE, type Moment } from '../time/moment'

/** How much a modifier shows. */
export class ModifierWeight {
  /** What was last read, from 0 to 1. */
  weight = NaN
  input: PerInstance<Input<number>> = 1
  readonly fader = new Fader()
  /** Whether it has ever had a fade, which going back in time would play again. */
  #hasFade = false
  /** Whether it is a constant that has been read, so that a frame need not touch the fader. */
  #isSettled = false

  constructor(clock: Clock) {
    this.fader.clock = clock
  }

  set(input: PerInstance<Input<number>>, isCrowd: boolean, isPolled = false): void {
    if (isPerInstance(input) && !isCrowd)
      throw new SinewError('invalid-value', 'A Float32Array of weights is for a crowd. Give one number here.')
    this.fader.set('weight', input, isPolled)
    this.input = input
    this.#isSettled = false
  }

  setFade(fade: number): void {
    this.fader.fade = checkNumber('fade', fade, 0)
    this.#hasFade ||= fade > 0
  }

  /** Returns whether it has changed. */
  poll(moment: Moment): boolean {
    if (this.#isSettled) return false
    const { fader, weight } = this
    fader.read()
    fader.clock.locate(moment)
    fader.evaluate(WHOLE)
    const { instance } = moment
    const own = fader.each && instance !== WHOLE ? fader.each[instance] : 1
    this.weight = own > 0 ? Math.min(evaluated.fade * own, 1) : 0
    this.#isSettled = typeof this.input === 'number' && !this.#hasFade
    return this.weight !== weight
  }

  steadyFor(): number {
    if (!this.#isSettled && this.fader.isFading) return 0
    return Infinity
  }
}
