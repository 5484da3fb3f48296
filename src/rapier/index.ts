'use client'

export type { BodyOverride, BodyShape, JointLimits } from './bodies/body-options'
export { boneOf, type BodyBone } from './bodies/bone-of'
export { HitBoxes, type Hit, type HitBoxesProps } from './hit-boxes/hit-boxes'
export { Ragdoll, type RagdollProps } from './ragdoll/ragdoll'
export type { GetUp } from './ragdoll/ragdoll-options'
