import { Reach as ReachRule, type ReachOptions } from '../../../three/modifiers/reach'
import { useBuiltIn, type BuiltInProps } from './use-built-in'

/** The props of {@link Reach}. */
export type ReachProps<BoneName extends string = string> = BuiltInProps<
  ReachOptions<NoInfer<BoneName>>,
  ReachRule
>

/** What a `<Reach>`'s ref holds. */
export type Reach = ReachRule

/**
 * Inverse kinematics: brings a bone of the enclosing character to a target, or as near as its joints can.
 *
 * @example
 * <Reach bone="RightHand" target={handleRef} weight={holding ? 1 : 0} fade={0.2} />
 */
export function Reach<BoneName extends string = string>(props: ReachProps<BoneName>): null {
  const { fade = 0, weight = 1, target, pole, ref, ...shape } = props
  useBuiltIn<ReachOptions, ReachRule>('Reach', ReachRule, shape, { fade, weight, target, pole }, ref)
  return null
}
