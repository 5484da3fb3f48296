import type { Easing, Rules } from '../motion/transition/transition-options'
import type { ChangeRecord } from './format'
import { rounded } from './records'
import { list, number, oneOf, shape, type Shape } from './shapes'

type Curve = (progress: number) => number
type Saved = NonNullable<ChangeRecord['easing']>

/** JSON can't hold a function, so one that the twin does not declare too goes as its values at this many steps. */
const STEPS = 32

const declared = (rules: Rules): Curve[] =>
  [rules, ...(rules.pairs ?? []), ...(rules.schedule ?? [])].flatMap(({ easing }) =>
    typeof easing === 'function' ? easing : [],
  )

const sample = (curve: Curve): number[] =>
  Array.from({ length: STEPS + 1 }, (_, step) =>
    rounded(Math.min(Math.max(curve(step / STEPS) || 0, -1), 2), 6),
  )

export function readEasing(easing: Easing, rules: Rules): Saved {
  if (typeof easing === 'string') return easing
  const curves = declared(rules)
  if (curves.includes(easing)) return curves.indexOf(easing)
  // A function that is written in JSX is a new one after each render.
  const values = sample(easing)
  const place = curves.findIndex((curve) => String(sample(curve)) === String(values))
  return place >= 0 ? place : values
}

export function toEasing(saved: Saved, rules: Rules): Easing {
  if (typeof saved === 'string') return saved as Easing
  if (typeof saved === 'number') return declared(rules)[saved]
  const values = [...saved]
  // The cubic through the four nearest values.
  return (progress) => {
    const at = Math.min(Math.max(Math.floor(progress * STEPS) - 1, 0), STEPS - 3)
    const u = progress * STEPS - at
    const outer = (u - 1) * (u - 2) * (u * values[at + 3] - (u - 3) * values[at])
    const inner = u * (u - 3) * ((u - 2) * values[at + 1] - (u - 1) * values[at + 2])
    return outer / 6 + inner / 2
  }
}

export const easingShape =
  (rules: Rules): Shape =>
  (value, path) => {
    if (Array.isArray(value)) list(number, STEPS + 1)(value, path)
    else if (typeof value !== 'number') oneOf('linear', 'ease-in', 'ease-out', 'ease-in-out')(value, path)
    else
      shape("the place of one of the transition's easing functions", () => value in declared(rules))(
        value,
        path,
      )
  }
