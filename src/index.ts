'use client'

export { AnimationTrack, type AnimationTrackProps } from './react/components/animation-track'
export { Attach, type AttachProps } from './react/components/attach'
export { Batch, type BatchProps } from './react/components/batch'
export { Blink } from './react/components/blink'
export { Controller, type ControllerProps } from './react/components/controller'
export { Crowd, type CrowdProps } from './react/components/crowd'
export { Layer, type LayerProps } from './react/components/layer'
export { LipSync, type LipSyncProps } from './react/components/lip-sync'
export { BlendSpace, type BlendSpaceProps } from './react/components/motion/blend-space'
export { RootMotion, type RootMotionProps } from './react/components/motion/root-motion'
export { Transition, type TransitionProps } from './react/components/motion/transition'
export type { RestoreOptions, Snapshot } from './core'
export type { BlendPlace, Easing, RootDelta, StateChange, TransitionCue, TransitionPair } from './core'
export { Outfit, type OutfitProps } from './react/components/outfit'
export { Part, type PartProps } from './react/components/part'
export { PoseBlend, type PoseBlendProps } from './react/components/pose-blend'
export { Bone, type BoneProps } from './react/components/modifiers/bone'
export { LookAt, type LookAtProps } from './react/components/modifiers/look-at'
export { LivePose, type LivePoseProps } from './react/components/modifiers/live-pose'
export { Modifier, type ModifierProps } from './react/components/modifiers/modifier'
export { PlantFeet, type PlantFeetProps } from './react/components/modifiers/plant-feet'
export { Reach, type ReachProps } from './react/components/modifiers/reach'
export { SpringBones, type SpringBonesProps } from './react/components/modifiers/spring-bones'
export { Skeleton, type SkeletonProps } from './react/components/skeleton'
export { Timeline, type TimelineProps } from './react/components/timeline'
export { useModel } from './react/hooks/use-model'
export { usePlayback } from './react/hooks/use-playback'
export { useStage, type StageHandle } from './react/hooks/use-stage'
export { typedComponents } from './react/typed-components'
export type { Playback } from './react/store'
export type { AnimatableProperties } from './react/tracks/property-types'

// What the components' props are made of.
export { Sequence } from './core/curves/sequence'
export { SinewError } from './core/errors'
export { moodPoses } from './core/face/moods'
export { Speech } from './core/face/speech'
export { setLogger } from './core/logger'
export { Clip } from './core/retargetable-clip'
export { Rig } from './core/rig/rig'
export type {
  BoneMap,
  Cue,
  HumanBone,
  Input,
  InstanceEvent,
  Mask,
  PlaybackEvent,
  Pose,
  PoseView,
  SinewErrorCode,
} from './core'
export { defineAnimatable } from './three/properties/custom'
export { listAnimatable } from './three/properties/property-routes'
export type { BatchLevel, Level } from './three'
export type { Character, Model, VrmMeta } from './three'
export type { Ground, JointLimit, LiveBones, LiveShapes, ManualBone, Rotation, Target } from './three'
export type { SpringChain, SpringCollider, SpringSettings } from './three'
