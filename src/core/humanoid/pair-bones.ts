import type { Body } from './body'
import { PARENT_PARTS, type HumanBone } from './human-bones'
import { lineage } from './places'
import { cosine, inverse, minus, NO_TURN, swing, times, twist, UP, type Vector } from './vectors'

/** A bone of the source and the bone of the target that follows it. */
export interface Pair {
  source: number
  target: number
  parent?: Pair
  /** Turns the target's bone from its own rest pose into the source's, in upright space. */
  match: Vector
  /** Whether the clip moves it. A clip for part of the body stays one, and so still plays alongside others. */
  moved: boolean
}

/** The highest bone of the spine, which carries the shoulders however many bones are below it. */
const topOfSpine = ({ parts }: Body): number | undefined =>
  parts.get('upperChest') ?? parts.get('chest') ?? parts.get('spine')

/**
 * Limbs and fingers are matched by direction. The trunk, shoulders and feet point differently from one build
 * to the next, so each body keeps its own, unless one of them rests in mid-stride.
 */
function matchRest(from: Body, to: Body, part: HumanBone, inherited: Vector): Vector {
  const spans = (...ends: string[]): [target: Vector, source: Vector] => {
    const span = ({ parts, at }: Body): Vector =>
      ends.every((end) => parts.has(end as HumanBone))
        ? minus(at(ends[1] as HumanBone), at(ends[0] as HumanBone))
        : [0, 0, 0]
    return [span(to), span(from)]
  }
  const side = part.startsWith('left') ? 'left' : 'right'
  const striding = from.striding || to.striding
  const next = [...PARENT_PARTS].find(([, parent]) => parent === part)?.[0]

  if (part === 'hips') return swing(inherited, ...spans('rightUpperLeg', 'leftUpperLeg'))
  if (part === 'spine' && striding) return swing(inherited, ...spans(part, 'head'))
  if (part === 'head') return NO_TURN
  if (/Hand/.test(part)) {
    const along = spans(part, `${side}MiddleProximal`)
    const across = spans(`${side}IndexProximal`, `${side}LittleProximal`)
    return twist(swing(inherited, ...along), ...across, along[1])
  }
  if (/Foot/.test(part) && !striding) {
    // Under an upright leg the foot rests flat. Under a splayed one it has turned with the leg.
    const [targetFoot, sourceFoot] = spans(part, `${side}UpperLeg`).map((leg) =>
      cosine(leg, UP) > 0.96 ? NO_TURN : swing(NO_TURN, UP, leg),
    )
    return times(sourceFoot, inverse(targetFoot))
  }
  return /Arm|Leg|Foot|al$|ate$/.test(part) ? swing(inherited, ...spans(part, next!)) : inherited
}

/** Pairs the parts that both bodies have, parents first. `animated` holds bones of the source. */
export function pairBones(from: Body, to: Body, animated: readonly number[]): Pair[] {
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
      (loose ? [...line, ...shared] : line).some((bone) => animated.includes(bone)) ||
      (/Lower/.test(part) && parent!.moved)
    nearest.set(part, {
      source,
      target,
      parent,
      moved,
      match: matchRest(from, to, part, parent?.match ?? NO_TURN),
    })
  }
  return [...new Set(nearest.values())] as Pair[]
}
