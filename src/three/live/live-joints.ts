import { Quat } from '../../core/constraints/quat'
import { PARENT_PARTS, type HumanBone } from '../../core/humanoid/human-bones'
import type { Humanoid } from '../../core/humanoid/humanoid'
import { halfTurnOf, type Place } from '../../core/humanoid/places'
import { parentIn, type TPose } from '../../core/humanoid/t-pose'
import { inverse, minus, times, turned, type Vector } from '../../core/humanoid/vectors'
import { lineage, localOf } from '../../core/rig/hierarchy'
import type { Rig } from '../../core/rig/rig'
import { LiveCurve, type LiveChannel } from './live-curve'
import { Amount, type Signal } from './signal'

/** What turns one bone. */
interface Drive {
  part: HumanBone
  bone: number
  /** The joint of the part above. */
  parent: LiveJoint | undefined
  /** Its own part's rotation, and those of the parts that the rig lacks and it stands in for. */
  signals: Signal[]
  /** The rotations that carry it in this rig and should not: 3ds Max hangs legs on the spine and arms on the neck. */
  undone: Signal[]
}

const turn = /* @__PURE__ */ new Quat()
const next = /* @__PURE__ */ new Quat()
const portion = /* @__PURE__ */ new Amount()

const toQuat = (q: Vector): Quat => new Quat().read(Float64Array.from(q), 0)

/** Turns rotations from the T-pose, in the body's axes, into a bone's own. */
export class LiveJoint implements LiveChannel {
  readonly property = 'quaternion'
  readonly bone: number
  readonly curve: LiveCurve
  share = 0
  readonly parent: LiveJoint | undefined
  readonly signals: readonly Signal[]
  /** For a bone outside the part that carries it, such as an IK foot: its place in that part's axes. */
  readonly looseOffset: Float64Array | undefined
  readonly #undone: readonly Signal[]
  /** Those whose arrival takes it from the animation. Few trackers have shoulders, and those move little. */
  readonly #claims: readonly Signal[]
  readonly #before: Quat
  readonly #after: Quat

  constructor(rig: Rig, { root, places, stance }: TPose, { part, bone, parent, signals, undone }: Drive) {
    const isLoose = parent && !lineage(rig, bone).includes(parent.bone)
    const before = inverse((places[isLoose ? parent.bone : rig.parents[bone]] ?? root).rotation)
    const after = times(places[bone].rotation, halfTurnOf(localOf(rig.rest, bone)[2]))
    this.bone = bone
    this.parent = parent
    this.signals = signals
    this.looseOffset = isLoose ? offsetIn(stance[parent.bone], stance[bone]) : undefined
    this.curve = new LiveCurve(times(before, after))
    this.#undone = isLoose ? [] : undone
    this.#claims = /Shoulder/.test(part) ? [...signals, ...this.#undone] : signals
    this.#before = toQuat(before)
    this.#after = toQuat(after)
  }

  weigh(): void {
    const claims = this.#claims
    this.share = 0
    for (let i = 0; i < claims.length; i++) this.share = Math.max(this.share, claims[i].share)
  }

  update(): void {
    turn.clear()
    this.#turnBy(this.#undone)
    turn.invert()
    this.#turnBy(this.signals)
    turn.multiply(this.#before, turn).multiply(turn, this.#after).write(this.curve.value, 0)
  }

  #turnBy(signals: readonly Signal[]): void {
    for (let i = 0; i < signals.length; i++) {
      if (signals[i].share === 0) continue
      // Its track is weighed by `share` already. A loose bone has no track.
      portion.weight = this.looseOffset ? signals[i].share : Math.min(1, signals[i].share / this.share)
      turn.multiply(turn, next.read(signals[i].value, 0).scale(portion))
    }
  }
}

function offsetIn({ position, rotation, scale }: Place, child: Place): Float64Array {
  return Float64Array.from(turned(inverse(rotation), minus(child.position, position)), (c) => c / scale[0])
}

/** The part that turns in place of one that a rig lacks: the top of its spine, or else the next part down the chain. */
function standIn(parts: Humanoid, part: HumanBone): HumanBone | undefined {
  if (parts.has(part)) return part
  const above = parentIn(parts, part)
  if (/chest/i.test(part) && above && above !== 'hips') return above
  const below = [...PARENT_PARTS].find(([, parent]) => parent === part)?.[0]
  return /spine|neck|Shoulder|al$|ate$/.test(part) && below ? standIn(parts, below) : undefined
}

/** A joint for each part that the rig has, parents first. */
export function listJoints(
  rig: Rig,
  parts: Humanoid,
  pose: TPose,
  rotations: ReadonlyMap<HumanBone, Signal>,
): LiveJoint[] {
  const joints = new Map<HumanBone | undefined, LiveJoint>()
  const turnedBy = [...rotations].map(([part, signal]) => ({ part: standIn(parts, part), signal }))
  for (const part of PARENT_PARTS.keys()) {
    const bone = parts.get(part)
    if (bone === undefined) continue
    const parent = joints.get(parentIn(parts, part))
    const between = lineage(rig, bone).filter((each) => !lineage(rig, parent?.bone).includes(each))
    const signals = turnedBy.filter((each) => each.part === part).map(({ signal }) => signal)
    const undone = [...joints.values()].flatMap((joint) =>
      between.includes(joint.bone) ? joint.signals : [],
    )
    joints.set(part, new LiveJoint(rig, pose, { part, bone, parent, signals, undone }))
  }
  return [...joints.values()]
}
