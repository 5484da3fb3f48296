import type { Triple } from '../../core/constraints/triple'
import type { HumanBone } from '../../core/humanoid/human-bones'
import type { Rotation } from '../modifiers/read-rotation'

/** WebXR's `XRPose`. */
interface XRPoseLike {
  readonly transform: { readonly orientation: Rotation }
}

/** A hand's joints by WebXR's names: their poses, or three's `renderer.xr.getHand(i).joints`. */
export type HandJoints = Readonly<
  Partial<Record<string, XRPoseLike | { readonly quaternion: Rotation; readonly visible?: boolean } | null>>
>

/** One bone of a stream, in any of the forms that trackers give. */
export type LiveBone =
  | Rotation
  | { readonly rotation?: Rotation; readonly position?: Triple }
  | { readonly data: ArrayLike<number> }
  | { readonly elements: ArrayLike<number> }
  | XRPoseLike

type KalidokitBone = Capitalize<HumanBone> | `${'Left' | 'Right'}${'Wrist' | 'ThumbIntermediate'}`

/** One frame of a body: rotations by humanoid name, each from the T-pose and relative to the part above it. */
export type LiveBones = {
  readonly [Name in HumanBone | KalidokitBone]?:
    LiveBone | (Name extends 'leftHand' | 'rightHand' ? HandJoints : never) | null
}

/** MediaPipe's list. */
export type Categories = readonly { readonly categoryName: string; readonly score: number }[]

/** One frame of a face: influences by the name of a morph target or a pose, or MediaPipe's categories. */
export type LiveShapes =
  Readonly<Record<string, number | null | undefined>> | Categories | { readonly categories: Categories }
