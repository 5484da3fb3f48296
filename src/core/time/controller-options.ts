import type { Clock } from './clock'
import type { Controller } from './controller'
import type { Passing } from './crossings'
import type { Loop } from './group'
import type { Input, PerInstance } from './input'

/** Something that playback has passed. */
export interface PlaybackEvent extends Passing {
  /** The controller that was playing. */
  readonly controller: Controller
}

/** Something that one instance of a crowd has passed. */
export interface InstanceEvent extends PlaybackEvent {
  /** Which instance it was. */
  readonly instance: number
}

/** When and how much a controller's tracks play. */
export interface ControllerOptions {
  /** For transitions, events and the inspector. */
  name?: string
  /** How much its tracks count in the blend: 0 or more. Default 1. */
  weight?: PerInstance<Input<number>>
  /** The rate of play. Changing it causes no jump. A clip that starts backwards starts at its end. Default 1. */
  speed?: PerInstance<Input<number>>
  /** Whether it repeats, or goes to and fro, over the length of its longest track. Default true. */
  loop?: Loop
  /**
   * The world time at which the clip begins. Default: the beginning of `active`; or else now, or 0 under a timeline
   * with a `time`.
   */
  start?: PerInstance<number>
  /** Added to clip time. Default 0. */
  offset?: PerInstance<number>
  /** Takes clip time from here instead of from the clock. */
  time?: PerInstance<Input<number>>
  /** Holds the clip time where it is. Default false. */
  paused?: boolean
  /** The world times from which, and until just before which, it has any effect. Default: always. */
  active?: readonly [start: number, end: number]
  /** How long each change of `weight` takes. Default 0. */
  fade?: number
  /** Where order matters (additive rotations, morph snapshots), higher comes later. Default 0. */
  order?: number
  /** A `Timeline` to run on. Default: the stage's clock. */
  clock?: Clock
  /** Called once the pose is ready, when a clip that does not loop reaches its end. */
  onEnd?: (event: PlaybackEvent) => void
  /** Called once the pose is ready, for each start, loop, end, marker, enter and exit. In a crowd, once for the whole. */
  onEvent?: (event: PlaybackEvent) => void
  /** In a posed crowd: the same for each instance, as it would fire on a character of its own. */
  onInstanceEvent?: (event: InstanceEvent) => void
}
