import { PlantFeet as PlantFeetRule, type PlantFeetOptions } from '../../../three/modifiers/plant-feet'
import { useBuiltIn, type BuiltInProps } from './use-built-in'

/** The props of {@link PlantFeet}. */
export type PlantFeetProps<BoneName extends string = string> = BuiltInProps<
  PlantFeetOptions<NoInfer<BoneName>>,
  PlantFeetRule
>

/** What a `<PlantFeet>`'s ref holds. */
export type PlantFeet = PlantFeetRule

/**
 * Stands the enclosing character on uneven ground: the feet follow its height and slope, and the hips the lower foot.
 * With `lock`, a foot that is on the ground does not slide.
 *
 * @example
 * <PlantFeet ground={(x, z) => 0.2 * x} lock />
 */
export function PlantFeet<BoneName extends string = string>(props: PlantFeetProps<BoneName>): null {
  const { fade = 0, weight = 1, ground, ref, ...shape } = props
  useBuiltIn<PlantFeetOptions, PlantFeetRule>(
    'PlantFeet',
    PlantFeetRule,
    shape,
    { fade, weight, ground },
    ref,
  )
  return null
}
