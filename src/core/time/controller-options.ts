import type { Clock, Instant } from './clock'
import type { Controller } from './controller'
import type { PlaybackEvent } from './events'
import type { Input, PerInstance } from './input'

/** `true` repeats, `false` holds the first frame before the start and the last after the end. */
export type Loop = boolean | 'pingpong'

/** When and how much a controller's tracks play. */
export interface ControllerOptions {
  /** For transitions, events and the inspector. */
  name?: string
  /** 0 or more. Default 1. */
  weight?: PerInstance<Input<number>>
  /** Default 1. Changing it causes no jump. A clip that starts with a negative speed starts at its end. */
  speed?: PerInstance<Input<number>>
  /** Over the longest track. Default true. */
  loop?: Loop
  /** The world time at which the clip begins. Default: the beginning of `active`, or else now. */
  start?: PerInstance<number>
  /** Added to clip time. */
  offset?: PerInstance<number>
  /** Takes clip time from here instead of from the clock. */
  time?: PerInstance<Input<number>>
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
  /** Called once the pose is ready, for each start, loop, end and marker. */
  onEvent?: (event: PlaybackEvent) => void
}

/** Something that steers several controllers together, such as a transition or a blend space. */
export interface ControllerGroup {
  /** Reads live inputs. Called for each member on each pass, before any `steer`. */
  tick(): void
  /** May scale the controller's `influence` and replace its `position`. A pure function of the time. */
  steer(controller: Controller, at: Instant): void
  /** How much clock time can pass before it steers differently. */
  steadyFor(): number
}
