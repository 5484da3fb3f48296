import { lineage } from '../../rig/hierarchy'
import type { Body } from './body'
import { PARENT_PARTS, type HumanBone } from '../human-bones'
import { cosine, inverse, isSameTurn, NO_TURN, swing, times, twist, UP, type Vector } from '../vectors'
import { boundPose } from './bound-pose'

/** A bone of the source and the bone of the target that follows it. */
export interface Pair {
  source: number
  target: number
  /** Missing for an extra bone that both rigs have. */
  part?: HumanBone
  parent?: Pair
  /** Turns the target's bone from its own stance into the source's, in upright space. */
  match: Vector
  /** Whether the clip moves it. A clip for part of the body stays one, and so still plays alongside others. */
  moved: boolean
}

/** The highest bone of the spine, which carries the shoulders however many bones are below it. */
const topOfSpine = ({ parts }: Body): number | undefined =>
  parts.get('upperChest') ?? parts.get('chest') ?? parts.get('spine')

/** What matching needs of a body. */
export type Limbs = Pick<Body, 'parts' | 'along'>

/**
 * Limbs and fingers are matched by direction. The trunk, shoulders and feet point differently from one build
 * to the next, so each body keeps its own.
 */
export function matchRest(from: Limbs, to: Limbs, part: HumanBone, inherited: Vector): Vector {
  const spans = (start: string, end: string): [target: Vector, source: Vector] => {
    const span = ({ parts, along }: Limbs): Vector => {
      const has = (each: string): boolean => parts.has(each as HumanBone)
      if (has(start) && has(end)) return along(start, end)
      // With no hand to point at, a forearm is taken to go straight on.
      return /Hand/.test(end) ? along(start.replace('Lower', 'Upper'), start) : [0, 0, 0]
    }
    return [span(to), span(from)]
  }
  const side = part.startsWith('left') ? 'left' : 'right'
  const next = [...PARENT_PARTS].find(([, parent]) => parent === part)?.[0]

  if (/Hand/.test(part)) {
    const along = spans(part, `${side}MiddleProximal`)
    const across = spans(`${side}IndexProximal`, `${side}LittleProximal`)
    return twist(swing(inherited, ...along), ...across, along[1])
  }
  if (/Foot/.test(part)) {
    // Under an upright leg the foot rests flat. Under a splayed one it has turned with the leg.
    const [targetFoot, sourceFoot] = spans(part, `${side}UpperLeg`).map((leg) =>
      cosine(leg, UP) > 0.96 ? NO_TURN : swing(NO_TURN, UP, leg),
    )
    return times(sourceFoot, inverse(targetFoot))
  }
  return next && /Arm|Leg|al$|ate$/.test(part) ? swing(inherited, ...spans(part, next)) : inherited
}

/** What the source's rotation is multiplied by to give the target's. */
export const offsetOf = (from: Body, to: Body, { source, target, match }: Pair): Vector =>
  times(times(inverse(from.rest[source].rotation), match), to.rest[target].rotation)

/** Adds the animated bones, such as twist bones, that have one name in both rigs and hang from the same pair. */
function pairExtras(from: Body, to: Body, pairs: Pair[], animated: ReadonlySet<number>): void {
  const parts = [from, to].map((body) => new Set(body.parts.values()))
  for (const source of from.rig.order) {
    const target = to.rig.find(from.rig.names[source])
    const parent = pairs.find((pair) => pair.source === from.rig.parents[source])
    if (!parent || parent.target !== to.rig.parents[target] || parts[0].has(source) || parts[1].has(target))
      continue
    // Under bones with the same axes the rotation is copied, whatever pose either was saved in.
    const match = isSameTurn(offsetOf(from, to, parent), NO_TURN)
      ? times(from.rest[source].rotation, inverse(to.rest[target].rotation))
      : parent.match
    pairs.push({ source, target, parent, match, moved: animated.has(source) })
  }
}

/** Pairs the bones that both bodies have, parents first. `keyed` holds the bones that the clip has channels for. */
export function pairBones(from: Body, to: Body, keyed: readonly number[]): Pair[] {
  // Exporters leave out the channels that equal the saved pose, so that pose is part of a clip for the whole body.
  const whole = lineage(from.rig, from.parts.get('hips')).some((bone) => keyed.includes(bone))
  const posed = from.inferred ? from.parts.values() : boundPose(from.rig).posed
  const animated = new Set([...keyed, ...(whole ? posed : [])])

  const nearest = new Map<HumanBone | undefined, Pair | undefined>()
  for (const [part, parentPart] of PARENT_PARTS) {
    const parent = nearest.get(parentPart)
    const target = to.parts.get(part)
    const source = target === topOfSpine(to) ? topOfSpine(from) : from.parts.get(part)
    nearest.set(part, parent)
    if (target === undefined || source === undefined) continue

    const shared = lineage(from.rig, parent?.source)
    const line = lineage(from.rig, source).filter((bone) => bone === source || !shared.includes(bone))
    // An elbow or knee goes with its limb, and a bone that hangs outside its parent must be taken along.
    const loose = parent && !lineage(to.rig, target).includes(parent.target)
    const moved =
      (loose ? [...line, ...shared] : line).some((bone) => animated.has(bone)) ||
      (/Lower/.test(part) && parent!.moved) ||
      (whole && to.inferred)
    const match = matchRest(from, to, part, parent?.match ?? NO_TURN)
    nearest.set(part, { source, target, part, parent, moved, match })
  }
  const pairs = [...new Set(nearest.values())] as Pair[]
  pairExtras(from, to, pairs, animated)
  return pairs
}
