import type { Clip } from './clip'

/** A change to a bone's local transform: added to its position, turned after its rotation, times its scale. */
export interface BoneOffset {
  /** `[x, y, z]`, added. */
  position?: ArrayLike<number>
  /** `[x, y, z, w]`, applied after the bone's rotation. */
  quaternion?: ArrayLike<number>
  /** `[x, y, z]`, multiplied. */
  scale?: ArrayLike<number>
}

/** A named shape for `<PoseBlend>`. Everything in it is scaled by the pose's influence and added up. */
export interface Pose {
  /** Influences by morph target name, on every mesh that has it, or listed by node and target. */
  morphs?:
    | Readonly<Record<string, number>>
    | readonly { node: string | number; morph: string | number; weight: number }[]
  /** Offsets by bone name. */
  bones?: Readonly<Record<string, BoneOffset>>
  /** A frame of a clip, taken as its difference from the rest pose. */
  clip?: Clip | string
  /** The time of that frame. Default 0. */
  time?: number
}

export const isEmptyPose = ({ morphs = {}, bones, clip }: Pose): boolean =>
  !bones && !clip && Object.keys(morphs).length === 0
