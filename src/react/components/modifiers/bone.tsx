import { ManualBone, type ManualBoneOptions } from '../../../three/modifiers/manual-bone'
import { useBuiltIn, type BuiltInProps } from './use-built-in'

/** The props of {@link Bone}. Its `ref` is the `ManualBone`. */
export type BoneProps<BoneName extends string = string> = BuiltInProps<
  ManualBoneOptions<NoInfer<BoneName>>,
  ManualBone
>

/**
 * Overrides one bone of the enclosing character, or adds to what the animation does with it.
 *
 * @example
 * <Bone name="Spine" mode="add" rotation={[0.3, 0, 0]} weight={leanRef} />
 */
export function Bone<BoneName extends string = string>(props: BoneProps<BoneName>): null {
  const { fade = 0, weight = 1, position, rotation, scale, ref, ...shape } = props
  useBuiltIn<ManualBoneOptions, ManualBone>(
    'Bone',
    ManualBone,
    shape,
    { fade, weight, position, rotation, scale },
    ref,
  )
  return null
}
