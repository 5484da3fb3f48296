import type { Body } from './body'
import { PARENT_PARTS, type HumanBone } from './human-bones'
import { cosine, inverse, minus, NO_TURN, swing, times, twist, UP, type Vector } from './vectors'

/** A bone of the source and the bone of the target that follows it. */
export interface Pair {
  part: HumanBone
  source: number
  target: number
  parent?: Pair
  /** Turns the target's bone from its own rest pose into the source's, in upright space. */
  match: Vector
  /** The source's rotation times this is the target's turn away from its rest pose. */
  offset: Vector
}

/** The highest bone of the spine, which carries the shoulders however many bones are below it. */
const topOfSpine = ({ parts }: Body): number | undefined =>
  parts.get('upperChest') ?? parts.get('chest') ?? parts.get('spine')

/**
 * Pairs the parts that both bodies have, parents first. Limbs and fingers are matched by direction. The trunk,
 * shoulders and feet are not: their directions differ with the build, so each body keeps its own.
 */
export function pairBones(from: Body, to: Body): Pair[] {
  const nearest = new Map<HumanBone | undefined, Pair | undefined>()
  const pairs: Pair[] = []
  const shared = (part?: HumanBone): boolean => from.parts.has(part!) && to.parts.has(part!)
  const spans = (start: string, end: string): [target: Vector, source: Vector] => {
    const span = ({ at }: Body): Vector => minus(at(end as HumanBone), at(start as HumanBone))
    return [span(to), span(from)]
  }

  for (const [part, parentPart] of PARENT_PARTS) {
    const parent = nearest.get(parentPart)
    const target = to.parts.get(part)
    const source = target === topOfSpine(to) ? topOfSpine(from) : from.parts.get(part)
    nearest.set(part, parent)
    if (target === undefined || source === undefined) continue

    const side = part.startsWith('left') ? 'left' : 'right'
    let match = parent?.match ?? NO_TURN
    const next = [...PARENT_PARTS].find(
      ([child, above]) => above === part && !/Thumb|Index/.test(/Hand/.test(part) ? child : ''),
    )?.[0]
    if (part === 'hips') match = swing(match, ...spans('rightUpperLeg', 'leftUpperLeg'))
    else if (/Arm|Leg|Hand|al$|ate$/.test(part) && shared(next)) {
      const directions = spans(part, next!)
      match = swing(match, ...directions)
      const knuckles = [`${side}IndexProximal`, `${side}LittleProximal`] as const
      if (/Hand/.test(part) && knuckles.every(shared))
        match = twist(match, ...spans(...knuckles), directions[1])
    } else if (/Foot/.test(part)) {
      // Under an upright leg the foot rests flat. Under a splayed or lifted one it has turned with the shin.
      const legs = spans(part, `${side}UpperLeg`)
      const [targetFoot, sourceFoot] = spans(part, `${side}LowerLeg`).map((shin, i) =>
        cosine(legs[i], UP) > 0.96 ? NO_TURN : swing(NO_TURN, UP, shin),
      )
      match = times(sourceFoot, inverse(targetFoot))
    }
    const pair = {
      part,
      source,
      target,
      parent,
      match,
      offset: times(inverse(from.rest[source].rotation), match),
    }
    nearest.set(part, pair)
    pairs.push(pair)
  }
  return pairs
}
