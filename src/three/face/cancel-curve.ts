import { Feed } from '../../core/blending/feed'
import type { Curve, Playhead } from '../../core/curves/curve'
import { LAST_FRAME, Moment, WHOLE } from '../../core/time/moment'
import type { Track } from '../../core/track'
import type { Expression } from '../vrm/expression'
import { applyRules, ExpressionWeight } from '../vrm/expression-weight'

/** A track's curve of one pose's influence, and the VRM expression that the pose is, if any. */
export interface Mood {
  track: Track
  curve: Curve
  expression: Expression | undefined
}

/** An expression, and what it adds to the target at full weight. */
class Share extends ExpressionWeight {
  gain = NaN
}

const moment = /* @__PURE__ */ new Moment()
const sample = /* @__PURE__ */ new Float64Array(1)

/** Takes from one morph target what the moods have added to the mouth, as far as there is speech. */
export class CancelCurve implements Curve {
  readonly size = 1
  readonly duration = 0
  readonly loop = true
  #feeds: { feed: Feed; share: Share | undefined }[] = []
  #shares: Share[] = []
  readonly #talking: Curve
  readonly #review: () => void

  /** `review` may call {@link clear} and {@link add}. */
  constructor(talking: Curve, review: () => void) {
    this.#talking = talking
    this.#review = review
  }

  clear(): void {
    this.#feeds = []
    this.#shares = []
  }

  /** `gain` is what the mood adds to the target at full weight. */
  add({ track, curve, expression }: Mood, gain: number): void {
    // VRM's rules hold for the sum of all that drives an expression.
    let share = this.#shares.find((each) => each.expression === expression)
    if (expression && !share) this.#shares.push((share = Object.assign(new Share(expression), { gain })))
    this.#feeds.push({ feed: new Feed(track, { curve, rule: 'add', offset: 0, gain }), share })
  }

  read(at: Playhead, out: Float64Array): void {
    this.#talking.read(at, out)
    if (out[0] === 0) return
    this.#review()
    const feeds = this.#feeds
    const shares = this.#shares
    let sum = 0
    moment.instance = (at as Feed).instance ?? WHOLE
    for (let i = 0; i < shares.length; i++) shares[i].weight = 0
    for (let i = 0; i < feeds.length; i++) {
      const { feed, share } = feeds[i]
      feed.locate(moment.instance === WHOLE ? LAST_FRAME : moment)
      feed.read(sample)
      const weight = sample[0] * feed.influence * feed.layerWeight
      if (share) share.weight += weight
      else sum += weight * feed.gain
    }
    applyRules(shares)
    for (let i = 0; i < shares.length; i++) sum += shares[i].weight * shares[i].gain
    out[0] *= -sum
  }

  /** The speech's own curves, and the moods', say when it changes. */
  steadyFor(): number {
    return Infinity
  }
}
