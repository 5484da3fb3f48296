import { completeCore } from './complete'

// Without a canvas to fetch them later, every part is needed at once. `sideEffects` in package.json names this file.
completeCore()

export type { Animator, PlayOptions } from './animator'
export { Layer, type Blend, type LayerOptions, type Reference } from './blending/layer'
export type { Mask } from './blending/mask'
export { Clip, type Channel, type ChannelOptions, type ClipOptions, type Marker } from './clip'
export type { Curve, Playhead } from './curves/curve'
export { Sequence } from './curves/sequence'
export type { Arc, Interpolation, SequenceOptions } from './curves/sequence-options'
export { Director } from './director'
export { SinewError, type SinewErrorCode } from './errors'
export { blinkClip, type BlinkOptions } from './face/blink'
export type { Cue, Cues } from './face/cues'
export { moodPoses, type Mood } from './face/moods'
export type { MouthShapes } from './face/mouth-shapes'
export { Speech, type SpeechOptions } from './face/speech'
export type { Viseme } from './face/visemes'
export type { HumanBone } from './humanoid/human-bones'
export type { BoneMap } from './humanoid/retarget'
export { setLogger, type Logger } from './logger'
export type { Modifier } from './modifiers/modifier'
export type { PoseView, Space } from './modifiers/pose-view'
export { BlendSpace } from './motion/blend-space/blend-space'
export type { BlendPoint, BlendSpaceOptions } from './motion/blend-space/blend-space-options'
export type { BlendPlace } from './motion/blend-space/blend-place'
export { RootMotion } from './motion/root-motion/root-motion'
export type { RootDelta, RootMotionOptions } from './motion/root-motion/root-motion-options'
export { Transition } from './motion/transition/transition'
export type {
  Easing,
  StateChange,
  TransitionCue,
  TransitionOptions,
  TransitionPair,
  TransitionPlayOptions,
  TransitionStyle,
} from './motion/transition/transition-options'
export type { BoneOffset, Pose } from './pose'
export { Rig, type BoneOptions, type RigOptions } from './rig/rig'
export { Skeleton, type MatrixOut } from './skeleton'
export type { RestoreOptions, Snapshot } from './snapshot/format'
export type { Clock } from './time/clock'
export { Controller } from './time/controller'
export type { ControllerOptions, InstanceEvent, PlaybackEvent } from './time/controller-options'
export type { Loop } from './time/group'
export type { Input } from './time/input'
export { Timeline, type TimelineOptions } from './time/timeline'
export type { Track, TrackOptions, TrackSettings } from './track'
export { kernelInfo, selectKernel, type KernelKind } from '../kernel/kernel'
