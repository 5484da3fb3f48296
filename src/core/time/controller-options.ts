import type { Clock, Instant } from './clock'
import type { Controller } from './controller'
import type { EventCursor, PlaybackEvent } from './events'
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
  /** Holds the clip time where it is. */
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

/** @internal What a group steers: a controller, or a blend space. */
export type Member = Pick<
  Controller,
  | 'position'
  | 'influence'
  | 'duration'
  | 'rate'
  | 'beginning'
  | 'loop'
  | 'isPinned'
  | 'start'
  | 'clock'
  | 'group'
  | 'tracks'
  | 'positionAt'
  | 'readInputs'
>

/** @internal The span around `within` in which a member's time has no jump, and it neither enters nor leaves. */
export interface Stretch {
  /** The moment to evaluate. It may lie on the span's edge or beyond, and is still evaluated as part of it. */
  time: number
  within: number
  from: number
  until: number
  /** Whether the member is playing, rather than out or fading out. */
  entered: boolean
  /** Whether its markers and laps fire. */
  audible: boolean
}

/** @internal Something that steers several controllers together: a transition or a blend space. */
export interface ControllerGroup {
  /** Reads live inputs. Called for each member on each pass, before any `steer`. */
  tick(): void
  /** May scale the member's `influence` and replace its `position`. A pure function of the time. */
  steer(member: Member, at: Instant): void
  /** How much clock time can pass before it steers differently. */
  steadyFor(): number
  /** How fast the member's position moves with the clock; 0 while that shows in nothing. */
  rateOf(member: Member): number
  /** Cuts the stretch down by what this group, and any above it, does to the member. */
  narrow(member: Member, stretch: Stretch): void
  /** What finds a member's events. */
  cursorFor(controller: Controller): EventCursor
  /** What a member's own law becomes under it, if it steers the same way until a member is edited. */
  lawOf?(controller: Controller, own: Law): Law | undefined
}

/**
 * @internal How a controller that only loops on moves: between the world times `from` and `until`, its weight is
 * fixed and its position at time t is `base + (anchor + rate * (t - time)) * stride`.
 */
export type Law = Record<'base' | 'anchor' | 'rate' | 'time' | 'stride' | 'from' | 'until', number>
