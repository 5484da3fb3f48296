import type { Layer } from './blending/layer'
import type { Clip } from './clip'
import type { Curve } from './curves/curve'
import type { SequenceOptions } from './curves/sequence-options'
import type { BoneMap } from './humanoid/retarget'
import type { Pose } from './pose'
import type { BoneBinding } from './posing/bone-binding'
import type { Dependent } from './time/clock'
import type { Controller } from './time/controller'

/** Where and how a track plays. */
export interface TrackSettings {
  /** Default: the base layer, which mixes. */
  layer?: Layer
  /** `false` binds another rig's clip by name as it is. A map names the bones that can't be guessed. */
  retarget?: boolean | BoneMap
  /** Poses that its `pose.<name>` channels can name, besides the model's. */
  poses?: Readonly<Record<string, Pose>>
}

/** A whole clip, or one property's sequence, with the controller that drives it. */
export type TrackOptions<ClipLike> = TrackSettings & {
  /** Default: a new one, which loops at weight 1. */
  controller?: Controller
} & (
    | { clip: ClipLike }
    | {
        /** See `Channel` for the names. */
        property: string
        sequence: Curve | SequenceOptions
        /** On a character: the bone or node. */
        target?: string | number
      }
  )

/** @internal What a track is on. */
export interface TrackOwner extends Dependent {
  removeTrack(track: Track): void
}

/** Keys, a controller and a target, joined. Made by `addTrack` and `play`. */
export class Track {
  /** What plays. A property's track has a clip of one channel. */
  readonly clip: Clip
  /** When it plays, and how much. */
  readonly controller: Controller
  /** The layer that it blends in. */
  readonly layer: Layer
  /** @internal What it does to bones, if anything. */
  bones: BoneBinding | undefined = undefined
  /** @internal Whether it moves anything that is not a bone. */
  hasValues = false
  /** @internal What its animator needs to bind it again, as when an outfit comes or goes. */
  binding: object | undefined = undefined
  /** @internal */
  readonly animator: TrackOwner

  /** @internal */
  constructor(animator: TrackOwner, clip: Clip, controller: Controller, layer: Layer) {
    this.animator = animator
    this.clip = clip
    this.controller = controller
    this.layer = layer
  }

  /** Takes it off its target. What it moved returns to its own value. */
  remove(): void {
    this.animator.removeTrack(this)
    this.controller.cursor?.windows?.review()
  }
}
