import { Vector3 } from 'three'
import { BASE_LAYER } from '../../core/blending/layer'
import type { Value } from '../../core/blending/value'
import { findKey } from '../../core/curves/curve'
import { Sequence } from '../../core/curves/sequence'
import type { ObjectAnimator } from '../properties/object-animator'
import { Vector3Value } from '../properties/values'
import { Lane, LAW, WINDOW } from './lane'

const MOST_NUMBERS = 4
// A row: the window, the law, the size, and the numbers last written; then the straight segment that the
// playhead was last in: its two times, its first value and its change.
const SIZE = WINDOW + LAW
const WRITTEN = SIZE + 1
const SEGMENT = WRITTEN + MOST_NUMBERS
const START = SEGMENT + 2
const CHANGE = START + MOST_NUMBERS

const numbers = /* @__PURE__ */ new Float64Array(MOST_NUMBERS)
const cursor = /* @__PURE__ */ new Float64Array(1)

/** Objects with one property that follows one looping track at full weight. */
export class PropertyLane extends Lane<ObjectAnimator> {
  readonly #values: Value[] = []
  /** The vector behind a value, if there is one. Most tracks move one, and this saves going through the value. */
  readonly #vectors: (Vector3 | undefined)[] = []
  readonly #sequences: Sequence[] = []
  /** The keys, where straight lines join them. */
  readonly #times: (Float64Array | undefined)[] = []
  readonly #keys: Float64Array[] = []

  constructor() {
    super(CHANGE + MOST_NUMBERS)
    this.columns.push(this.#values, this.#vectors, this.#sequences, this.#times, this.#keys)
  }

  protected fill({ slots, tracks }: ObjectAnimator, at: number): boolean {
    if (tracks.length !== 1 || slots.length !== 1 || slots[0].feeds.length !== 1) return false
    const [{ value, source, feeds }] = slots
    const [{ curve, rule, track }] = feeds
    const { controller } = track
    const whole =
      rule === 'blend' &&
      track.layer === BASE_LAYER &&
      curve.size === value.size &&
      value.size <= MOST_NUMBERS
    const smooth = curve instanceof Sequence && curve.segments.form !== 'step' && controller.rate !== 0
    if (!whole || !smooth || controller.influence < 1 || !this.writeLaw(controller, at, at + WINDOW))
      return false
    value.get(numbers)
    this.rows.set([value.size, ...numbers, 0, 0], at + SIZE)
    this.#values.push(value)
    this.#vectors.push(source instanceof Vector3 && value instanceof Vector3Value ? source : undefined)
    this.#sequences.push(curve)
    const { form, times, values } = curve.segments
    this.#times.push(form === 'lerp' && !curve.loop && !curve.rotation ? times : undefined)
    this.#keys.push(values)
    return true
  }

  /** A value that the program has changed goes back to its slot, which keeps it as the property's own. */
  protected check(seat: number): boolean {
    const { rows } = this
    const at = seat * this.stride
    const vector = this.#vectors[seat]
    if (vector) {
      return (
        vector.x === rows[at + WRITTEN] &&
        vector.y === rows[at + WRITTEN + 1] &&
        vector.z === rows[at + WRITTEN + 2]
      )
    }
    this.#values[seat].get(numbers)
    for (let c = 0; c < rows[at + SIZE]; c++) if (numbers[c] !== rows[at + WRITTEN + c]) return false
    return true
  }

  protected advance(seat: number): void {
    const { rows, playhead } = this
    const at = seat * this.stride
    const size = rows[at + SIZE] | 0
    this.readLaw(at + WINDOW, playhead)
    const inSegment = playhead.clipTime >= rows[at + SEGMENT] && playhead.clipTime < rows[at + SEGMENT + 1]
    const vector = this.#vectors[seat]
    if (inSegment || this.#findSegment(seat)) {
      const fraction =
        (playhead.clipTime - rows[at + SEGMENT]) / (rows[at + SEGMENT + 1] - rows[at + SEGMENT])
      if (vector) {
        vector.x = rows[at + WRITTEN] = rows[at + START] + fraction * rows[at + CHANGE]
        vector.y = rows[at + WRITTEN + 1] = rows[at + START + 1] + fraction * rows[at + CHANGE + 1]
        vector.z = rows[at + WRITTEN + 2] = rows[at + START + 2] + fraction * rows[at + CHANGE + 2]
        return
      }
      for (let c = 0; c < size; c++) numbers[c] = rows[at + START + c] + fraction * rows[at + CHANGE + c]
    } else this.#sequences[seat].read(playhead, numbers)
    const value = this.#values[seat]
    value.set(numbers)
    value.get(numbers)
    for (let c = 0; c < size; c++) rows[at + WRITTEN + c] = numbers[c]
  }

  protected restore(seat: number): void {
    this.members[seat].slots[0].noteWritten(this.rows, seat * this.stride + WRITTEN)
  }

  /** Copies the straight segment that the playhead is in to the row. False if it is in none. */
  #findSegment(seat: number): boolean {
    const times = this.#times[seat]
    const values = this.#keys[seat]
    if (!times) return false
    cursor[0] = this.playhead.clipTime
    const key = findKey(times, cursor)
    if (key < 0 || key === times.length - 1) return false
    const { rows } = this
    const at = seat * this.stride
    const size = rows[at + SIZE] | 0
    rows[at + SEGMENT] = times[key]
    rows[at + SEGMENT + 1] = times[key + 1]
    for (let c = 0; c < size; c++) {
      rows[at + START + c] = values[key * size + c]
      rows[at + CHANGE + c] = values[(key + 1) * size + c] - values[key * size + c]
    }
    return true
  }
}
