import type { Curve, Playhead } from '../curves/curve'
import { evaluated, LAST_FRAME, WHOLE, type Moment } from '../time/moment'
import { recallResult } from '../time/playhead'
import type { Track } from '../track'

/** How a channel's samples go into a value. */
export interface Inlet {
  curve: Curve
  /**
   * `blend` follows the layer's rule. `add` is scaled by weight and added after all layers. `snapshot` picks
   * a pair of neighbouring numbers to share a weight of 1, and the last track wins.
   */
  rule: 'blend' | 'add' | 'snapshot'
  /** The first of the value's numbers that the curve covers. */
  offset: number
  /** Multiplies what `add` adds. */
  gain: number
}

/** A track's channel into one value, and where the track stood when the value was last blended. */
export class Feed implements Inlet, Playhead {
  readonly track: Track
  readonly curve: Curve
  readonly rule: Inlet['rule']
  readonly offset: number
  readonly gain: number
  /** For an additive layer: what the difference is taken from. Left out, it is the value's own. */
  reference: Float64Array | undefined = undefined
  instance = WHOLE
  clipTime = 0.5
  position = 0.5
  influence = 0.5
  layerWeight = 0.5
  /** The first number of the last sample. */
  latest = 0.5

  constructor(track: Track, { curve, rule, offset, gain }: Inlet) {
    this.track = track
    this.curve = curve
    this.rule = rule
    this.offset = offset
    this.gain = gain
  }

  locate(moment: Moment): void {
    const { controller, layer } = this.track
    if (moment === LAST_FRAME || !(controller.isInPlay || moment.held)) recallResult(controller.at)
    else controller.evaluate(moment)
    this.instance = moment.instance
    this.clipTime = evaluated.clipTime
    this.position = evaluated.position
    this.influence = evaluated.influence
    layer.evaluate(moment)
    this.layerWeight = evaluated.fade
  }

  read(out: Float64Array): void {
    this.curve.read(this, out)
    this.latest = out[0]
  }
}

/** Whether `a` leads `b` in a mix. It never depends on which was added first. */
function isHeavier(a: Feed, b: Feed): boolean {
  if (a.influence !== b.influence) return a.influence > b.influence
  const lead = a.track.clip.rank - b.track.clip.rank
  return lead !== 0 ? lead > 0 : a.clipTime > b.clipTime
}

/** Which of two tracks is applied first where order matters. */
export const compareOrder = ({ controller: a }: Track, { controller: b }: Track): number =>
  a.order - b.order || a.serial - b.serial

/** Sorts a run of a short list that is nearly sorted already, without allocating. */
export function sortFeeds(feeds: Feed[], start: number, end: number, byOrder: boolean): void {
  for (let i = start + 1; i < end; i++) {
    const feed = feeds[i]
    let j = i
    for (; j > start; j--) {
      const other = feeds[j - 1]
      if (!(byOrder ? compareOrder(feed.track, other.track) < 0 : isHeavier(feed, other))) break
      feeds[j] = other
    }
    if (j !== i) feeds[j] = feed
  }
}
