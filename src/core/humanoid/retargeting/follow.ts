import { addScaled, multiply, rotate } from '../columns'
import { halfTurnOf } from '../places'
import { inverse, minus, turned } from '../vectors'
import { between, PLUS, turnTowards } from './directions'
import { offsetOf, type Pair } from './pair-bones'
import { keep, type PosedBody, type Step } from './posed-body'

/** How one bone of the target follows the source. */
export interface Following {
  pair: Pair
  /** For a limb: the pair at its far end. */
  end: Pair | undefined
  /** A further turn in upright space, which may change from frame to frame. */
  lean: Float64Array | undefined
  /** Where its keys go. It has positions only if its parent bone does not take it where it belongs. */
  rotations: Float64Array
  positions: Float64Array | undefined
  /** Room for two vectors and a rotation at each frame of a block. */
  scratch: Float64Array[]
}

/** Returns what turns the step's bone as the source's is turned, and keeps its keys, for a block of frames. */
export function follow(
  source: PosedBody,
  target: PosedBody,
  { place: { position, rotation }, parent, local }: Step,
  { pair, end, lean, rotations, positions, scratch: [v, w, q] }: Following,
): (first: number) => void {
  const { rest } = target.body
  /** Where one bone is in another's own axes. */
  const reach = (from: Pair, to: Pair): Float64Array =>
    Float64Array.from(
      turned(
        inverse(rest[from.target].rotation),
        minus(rest[to.target].position, rest[from.target].position),
      ),
    )
  const leader = source.places[pair.source]
  const offset = Float64Array.from(offsetOf(source.body, target.body, pair))
  const mirror = halfTurnOf(local[2])
  const aim = end && { bone: reach(pair, end), at: source.places[end.source].position }
  const joint = positions &&
    pair.parent && { ...target.places[pair.parent.target], at: reach(pair.parent, pair) }

  return (first) => {
    multiply(rotation, leader.rotation, offset)
    if (lean) multiply(rotation, lean, rotation)
    if (aim) {
      // Joints that slide, and bones in between, turn a limb away from the way that its first bone points.
      rotate(v, rotation, aim.bone)
      between(w, leader.position, aim.at)
      turnTowards(q, v, w)
      multiply(rotation, q, rotation)
    }
    if (joint) {
      rotate(v, joint.rotation, joint.at)
      addScaled(position, joint.position, v, PLUS)
    }
    if (positions) {
      between(v, parent.position, position)
      rotate(v, parent.rotation, v, -1)
      // The target is never scaled by the clip, so one frame's scale is that of all.
      addScaled(v, new Float64Array(3), v, Float64Array.of(1 / parent.scale[0]))
      keep(positions, v, first, 3)
    }
    multiply(q, parent.rotation, rotation, -1)
    if (!mirror[3]) multiply(q, q, mirror)
    keep(rotations, q, first, 4)
  }
}
