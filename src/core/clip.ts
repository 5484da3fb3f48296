import type { Curve } from './curves/curve'
import { Sequence } from './curves/sequence'
import type { SequenceOptions } from './curves/sequence-options'
import { checkNumber, SinewError } from './errors'
import type { Rig } from './rig/rig'

/** One animated property of one node. */
export interface Channel {
  /** A node's name, or its index in the clip's rig. Left out, it is the character or object as a whole. */
  readonly target?: string | number
  /**
   * - `position`, `quaternion`, `scale`: the node's local transform.
   * - `visible`, `alpha`: the node and all below it. Alpha multiplies opacity, and hides the parts at 0.
   * - `morphWeights`: all of the mesh's morph weights; `morphWeights.<name or index>`: one of them.
   * - `morph.<name or index>`: an influence that is scaled by the weight and added up across tracks.
   * - `snapshot`: which morph target shows, where 2.25 is a quarter of the way from target 2 to target 3.
   * - `pose.<name>`: the influence of a named pose or morph target, across all meshes.
   * - Anything else is a dotted path from the node's object, such as `material.color` or `intensity`.
   */
  readonly property: string
  /** The value over time. */
  readonly sequence: Curve
}

/** A {@link Channel} whose keys may still be plain data. */
export interface ChannelOptions extends Omit<Channel, 'sequence'> {
  /** A curve, or the keys to make one of. */
  readonly sequence: Curve | SequenceOptions
}

/** A named moment in a clip, or with a `duration` a window. It fires an event each time playback passes it. */
export interface Marker {
  /** What its event is called. */
  readonly name: string
  /** In clip time. */
  readonly time: number
  /**
   * Makes it a window of this length, which ends with the clip at the latest. In place of `marker` it fires `enter` and
   * `exit`, and each `enter` gets exactly one `exit`, however playback is cut short. See `Controller.isOpen`.
   */
  readonly duration?: number
}

/** What a {@link Clip} is made from. */
export interface ClipOptions {
  /** For messages, and for finding it among a model's clips. */
  name?: string
  /** One for each property that it moves. */
  channels: readonly ChannelOptions[]
  /** Default: the longest channel's. */
  duration?: number
  /** Named moments, which fire events. */
  markers?: readonly Marker[]
  /** The rig that the clip was made for. With it, the clip can be retargeted to other humanoids. */
  rig?: Rig
}

/** The properties that make up a bone's local transform, in the order of a pose's numbers. */
export const BONE_PROPERTIES: readonly string[] = ['position', 'quaternion', 'scale']

function toChannel(clip: string, { target, property, sequence: keys }: ChannelOptions): Channel {
  const rotation = property === 'quaternion'
  try {
    if (!('read' in keys)) {
      return { target, property, sequence: new Sequence(rotation ? { ...keys, rotation } : keys) }
    }
    return { target, property, sequence: rotation && keys instanceof Sequence ? keys.asRotation() : keys }
  } catch (error) {
    if (!(error instanceof SinewError)) throw error
    throw new SinewError(
      error.code,
      `Clip "${clip}", ${property} of "${target ?? 'its target'}": ${error.message}`,
    )
  }
}

/**
 * A named set of channels that play together. Immutable and shared: how fast and how much belong to the
 * controller that plays it.
 *
 * @example
 * const keys = { times: [0, 1], values: [0, 1, 0, 0, 1.2, 0] }
 * new Clip({ name: 'Rise', channels: [{ target: 'Hips', property: 'position', sequence: keys }] })
 */
export class Clip<Name extends string = string> {
  /** What `play` and `<AnimationTrack clip>` know it by. */
  readonly name: Name
  /** Its length in clip time: seconds, for a clip from a file. */
  readonly duration: number
  /** One for each property that it moves. */
  readonly channels: readonly Channel[]
  /** In order of time. */
  readonly markers: readonly Marker[]
  /** The rig that it was made for, if known. */
  readonly rig: Rig | undefined
  /** @internal Whether a channel repeats by itself, and so moves on after the clip's end. */
  readonly runsOn: boolean
  /** @internal Whether it only carries the influences of `blendPoses`, and so is not something that plays. */
  isPoseWeights = false
  #rank: number | undefined

  constructor({ name = 'clip', channels, duration, markers = [], rig }: ClipOptions) {
    this.name = name as Name
    this.rig = rig
    this.channels = channels.map((channel) => toChannel(name, channel))
    this.runsOn = this.channels.some(({ sequence }) => sequence.loop)
    duration ??= this.channels.reduce((longest, { sequence }) => Math.max(longest, sequence.duration), 0)
    this.duration = checkNumber(`The duration of clip "${name}"`, duration, 0)
    for (const marker of markers) {
      checkNumber(`The time of marker "${marker.name}"`, marker.time, 0)
      if (marker.duration !== undefined)
        checkNumber(`The duration of marker "${marker.name}"`, marker.duration, 0)
    }
    this.markers = [...markers].sort((a, b) => a.time - b.time)
  }

  /** @internal Breaks ties in a blend. It depends on what the clip holds, never on when it was made or played. */
  get rank(): number {
    if (this.#rank !== undefined) return this.#rank
    let rank = 0
    for (const letter of this.name) rank = (rank * 31 + letter.charCodeAt(0)) | 0
    for (const { sequence } of this.channels) {
      const values = sequence instanceof Sequence ? sequence.segments.values : []
      for (const value of values.slice(-16)) rank = (rank * 31 + value * 65_536) | 0
    }
    return (this.#rank = rank >> 2)
  }

  /** @internal The channels as the file has them, where those that play are made from several. */
  get authoredChannels(): readonly Channel[] {
    return this.channels
  }

  /** A copy with some things changed, such as `clip.with({ markers })`. The keys are shared. */
  with(changes: Partial<ClipOptions>): Clip {
    const { name, channels, duration, markers, rig } = this
    return new Clip({ name, channels, duration, markers, rig, ...changes })
  }

  /**
   * @internal The clip that `owner` really plays. A clip with state of its own for each character, such as
   * M3G's authored controllers, overrides this, and gives the same answer each time for one owner.
   */
  instanceFor(_owner: object): Clip {
    return this
  }

  /** @internal `owner`'s own controller with this id, for a clip that brings its controllers with it. */
  findController(_userId: number, _owner: object): object | undefined {
    return undefined
  }
}
