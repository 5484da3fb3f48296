import type { HumanBone } from './human-bones'
import type { Place } from './places'
import { length, minus, mix, type Vector } from './vectors'

/** Measurements between the parts of one pose. A limb's name with no side, such as `Foot`, is the middle of both. */
export interface Spans {
  at: (part: string) => Vector
  along: (from: string, to: string) => Vector
  /** From a limb's right one to its left. */
  across: (part: string) => Vector
  /** The length of a straight leg, from hip to ankle. */
  leg: number
}

export function spansOf(parts: ReadonlyMap<HumanBone, number>, places: Place[]): Spans {
  const at: Spans['at'] = (part) =>
    /^[A-Z]/.test(part)
      ? mix(at(`left${part}`), at(`right${part}`))
      : places[parts.get(part as HumanBone)!].position
  const along: Spans['along'] = (from, to) => minus(at(to), at(from))
  const leg = length(along('rightUpperLeg', 'rightLowerLeg')) + length(along('rightLowerLeg', 'rightFoot'))
  return { at, along, across: (part) => along(`right${part}`, `left${part}`), leg }
}
