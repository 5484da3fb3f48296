import {
  LookAt as LookAtRule,
  MAX_ANGLE,
  MAX_EYE_ANGLE,
  type LookAtOptions,
} from '../../../three/modifiers/look-at'
import { useBuiltIn, type BuiltInProps } from './use-built-in'

/** The props of {@link LookAt}. */
export type LookAtProps<BoneName extends string = string> = BuiltInProps<
  LookAtOptions<NoInfer<BoneName>>,
  LookAtRule
>

/** What a `<LookAt>`'s ref holds. */
export type LookAt = LookAtRule

/**
 * Turns the enclosing character's spine, neck, head and eyes to a target. A humanoid needs no set-up.
 *
 * @example
 * <LookAt target={ballRef} maxAngle={1.2} />
 */
export function LookAt<BoneName extends string = string>(props: LookAtProps<BoneName>): null {
  const {
    fade = 0,
    weight = 1,
    target,
    maxAngle = MAX_ANGLE,
    maxEyeAngle = MAX_EYE_ANGLE,
    smooth = 0,
    ref,
    ...shape
  } = props
  useBuiltIn<LookAtOptions, LookAtRule>(
    'LookAt',
    LookAtRule,
    shape,
    { fade, weight, target, maxAngle, maxEyeAngle, smooth },
    ref,
  )
  return null
}
