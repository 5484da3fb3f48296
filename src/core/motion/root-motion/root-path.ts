import { findKey } from '../../curves/curve'
import type { Controller } from '../../time/controller'
import { Shift } from './shift'

/** Two positions of a controller, before looping or clamping. */
export interface Passage {
  readonly controller: Controller
  from: number
  to: number
}

const cursor = /* @__PURE__ */ new Float64Array(1)
const part = /* @__PURE__ */ new Shift()

/** Where a clip takes the character's origin, from where its first frame has it. */
export class RootPath {
  readonly #times: Float64Array
  /** x, y, z and turn for each time. */
  readonly #keys: Float64Array

  constructor(times: readonly number[], keys: readonly number[]) {
    this.#times = Float64Array.from(times)
    this.#keys = Float64Array.from(keys)
  }

  /** Writes the way between two positions to `out`. It is exact, over any number of laps in either direction. */
  measure({ controller, from, to }: Passage, out: Shift): void {
    const { duration, loop } = controller
    const period = loop === false || duration === 0 ? 0 : loop === true ? duration : 2 * duration
    const first = period > 0 ? Math.floor(from / period) : 0
    const last = period > 0 ? Math.floor(to / period) : 0
    const start = from - first * period
    const end = to - last * period
    cursor[0] = loop === 'pingpong' && start > duration ? period - start : start
    this.#read(out)
    out.invert()
    if (loop === true && first !== last) {
      cursor[0] = duration
      this.#read(part)
      // The laps are equal chords of a circle, so their sum has a closed form.
      const laps = last - first
      const { x, z, turn } = part
      const sine = Math.sin(turn / 2)
      const isStraight = Math.abs(sine) < 1e-9
      const length = isStraight ? laps : Math.sin((laps * turn) / 2) / sine
      const angle = isStraight ? 0 : ((laps - 1) * turn) / 2
      part.x = length * (x * Math.cos(angle) + z * Math.sin(angle))
      part.z = length * (z * Math.cos(angle) - x * Math.sin(angle))
      part.y *= laps
      part.turn *= laps
      out.append(part)
    }
    cursor[0] = loop === 'pingpong' && end > duration ? period - end : end
    this.#read(part)
    out.append(part)
  }

  #read(out: Shift): void {
    const times = this.#times
    const keys = this.#keys
    const key = findKey(times, cursor)
    const between = key >= 0 && key < times.length - 1
    const share = between ? (cursor[0] - times[key]) / (times[key + 1] - times[key]) : 0
    const a = key < 0 ? 0 : key * 4
    const b = between ? a + 4 : a
    out.x = keys[a] + (keys[b] - keys[a]) * share
    out.y = keys[a + 1] + (keys[b + 1] - keys[a + 1]) * share
    out.z = keys[a + 2] + (keys[b + 2] - keys[a + 2]) * share
    out.turn = keys[a + 3] + (keys[b + 3] - keys[a + 3]) * share
  }
}
