import type { AnimationTrack } from './components/animation-track'
import type { Attach } from './components/attach'
import type { Layer } from './components/layer'
import type { RootMotion } from './components/motion/root-motion'
import type { Bone } from './components/modifiers/bone'
import type { LookAt } from './components/modifiers/look-at'
import type { Modifier } from './components/modifiers/modifier'
import type { PlantFeet } from './components/modifiers/plant-feet'
import type { Part } from './components/part'
import type { Reach } from './components/modifiers/reach'
import type { SpringBones } from './components/modifiers/spring-bones'

/** The components whose props name clips, bones or parts. */
interface Named<ClipName extends string, BoneName extends string, PartName extends string> {
  AnimationTrack: typeof AnimationTrack<ClipName, BoneName>
  Attach: typeof Attach<BoneName>
  Bone: typeof Bone<BoneName>
  Layer: typeof Layer<BoneName>
  LookAt: typeof LookAt<BoneName>
  Modifier: typeof Modifier<BoneName>
  Part: typeof Part<PartName>
  PlantFeet: typeof PlantFeet<BoneName>
  Reach: typeof Reach<BoneName>
  RootMotion: typeof RootMotion<BoneName>
  SpringBones: typeof SpringBones<BoneName>
}

/**
 * Gives back the components that you pass, typed to take only one model's clip, bone and part names. Nothing is
 * wrapped, and those that you leave out stay out of your bundle.
 *
 * @example
 * const Hero = typedComponents<'Idle' | 'Walk', 'Head' | 'Hand'>()({ AnimationTrack, Attach })
 * const walk = <Hero.AnimationTrack clip="Walk" />
 */
export function typedComponents<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
>(): <Name extends keyof Named<ClipName, BoneName, PartName>>(
  components: Pick<Named<ClipName, BoneName, PartName>, Name>,
) => Pick<Named<ClipName, BoneName, PartName>, Name> {
  return (components) => components
}
