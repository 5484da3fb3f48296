// Version 1 of the stored format. It is released for good: to change what a field means, add a version and a migration.
// docs/networking.md describes it. A field that is left out has the default given here, whatever the library's is.

/** A character's playback at one moment, as plain JSON. It holds no world time, so it suits any clock. */
export interface Snapshot {
  /** The format's version. Later releases go on reading this one. */
  readonly version: 1
  /** Checksums of the rig and of each thing in `playback`, by which a character of another structure is refused. */
  readonly structure: string
  /** The clip time of each controller that gives none of its own. */
  readonly time: number
  /** Each controller, blend space, transition and layer, by name. */
  readonly playback: Readonly<Record<string, object>>
  /** Where root motion has taken the character, if it has any. */
  readonly rootMotion?: object
}

/** How a {@link Snapshot} is restored. */
export interface RestoreOptions {
  /** How much world time has passed since it was taken. The character goes on by that much, with no events. Default 0. */
  age?: number
}

export type Playback = Record<string, object>

/** A change that is under way. */
export interface Fading<Value = number> {
  from: Value
  ago: number
  /** Default: the `fade` beside it, or else 0. */
  duration?: number
}

export interface WeightRecord {
  /** Default 1. */
  weight?: number
  fading?: Fading
  /** The `fade` setting. Default 0. */
  fade?: number
}

export interface ControllerRecord extends WeightRecord {
  /** Its own clip time, before looping or clamping. Default: the snapshot's. A transition's one-shot has none. */
  time?: number
  /** In place of `time`: how long it is until the clip begins. */
  startsIn?: number
  /** Whether it set out from the clip's end. */
  fromEnd?: boolean
  /** What its `time` option gives. */
  pinned?: number
  /** From now; `null` is for ever. */
  active?: [number | null, number | null]
  speed?: number
  loop?: boolean | 'pingpong'
  offset?: number
  paused?: boolean
  enabled?: boolean
  order?: number
}

export type Place = number | [number, number]

export interface BlendRecord {
  /** In cycles. */
  phase: number
  value: Place
  fading?: Fading<Place>
  fade?: number
  weight?: number
  speed?: number
  /** Only in a change's `then`: where the value had got to. */
  at?: Place
}

/** One state as a change began. Without an `ago` on the change, as it is now. */
export interface StateRecord {
  /** Only in the first change; the others' follow from it. Default 0. */
  weight?: number
  /** How far a one-shot is from its beginning, and its speed. Default: 0 if it is entered, and its controller's. */
  played?: number
  speed?: number
  /** What a one-shot that has started again has still to wind back. */
  rewind?: Fading
  /** What a loop adds to its own time. */
  shift?: number
}

export interface ChangeRecord {
  to: string | null
  /** The first change has none if it is long over. */
  ago?: number
  /** This, `mode` and `easing` default to those of the change before, and at first to 0.25, `'fade'` and `'linear'`. */
  duration?: number
  /** `'both'` is a fade that carries the pose over too, as on a restart. */
  mode?: 'fade' | 'inertial' | 'both'
  /** A name; the place of a function among those that the transition declares; or a function's values at even steps. */
  easing?: string | number | number[]
  /** The bones that a fade carries over, because its states hold them half a turn apart. */
  apart?: number[]
  /** Where a one-shot hands back to. */
  home?: string | null
  states?: Record<string, StateRecord>
  /** What was different in `playback` when the pose that it carries over was measured. */
  then?: object
}

export interface TransitionRecord {
  /** Those that still have an effect, oldest first. */
  changes: ChangeRecord[]
  /** What a ref or getter in `to` last gave. */
  to?: string | null
  /** The time now on its schedule. */
  schedule?: number
  /** States that the changes name, and that have been taken away since. */
  removed?: string[]
}

export interface RootMotionRecord {
  /** The time since the last of the steps of 1/60 s in which travel is summed. */
  step: number
  /** Of the character's object, if root motion moves it. */
  position?: [number, number, number]
  quaternion?: [number, number, number, number]
}
