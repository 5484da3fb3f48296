import type { Clock, Dependent } from './clock'
import type { Moment, Stretch } from './moment'

/** `true` repeats, `false` holds the first frame before the start and the last after the end. */
export type Loop = boolean | 'pingpong'

/** Something with refs or getters to read before a frame or a read is evaluated. */
export interface Polled {
  poll(isFrame: boolean): void
}

/** What a group steers: a controller, or a blend space. */
export interface Member extends Polled {
  group: Group | undefined
  /** Its index in the group. */
  place: number
  /** The address of its steering, and what passes a new one on to members of its own. */
  readonly steering: number
  steerMembers?(): void
  readonly clock: Clock
  readonly duration: number
  readonly loop: Loop
  readonly isPinned: boolean
  /** Whether the inspector may show it while the group gives it no weight. */
  readonly isOverridden: boolean
  /** Whether a crowd's instances move through it at different rates, or from different starts. */
  readonly isDivided: boolean
  /** `hasValues`: the track moves something that is not a bone. */
  readonly tracks: readonly { readonly animator: Dependent; readonly hasValues: boolean }[]
  /** All that has to be polled for it on every frame, in order. */
  listPolled(): Polled[]
  /** It has joined or left a group. */
  regroup(): void
  /** Leaves the time at which it starts in `evaluated.time`. */
  findStart(instance: number): void
  /** Leaves its own position, rate and influence at `evaluated.time` in `evaluated`. */
  locate(instance: number): void
  /** A state that is out of play is not evaluated. `since` is the last frame that it missed. */
  setInPlay(isInPlay: boolean, since: { time: number; jumps: number }): void
}

/** Something that steers several members together: a transition or a blend space. */
export interface Group extends Polled {
  readonly group: Group | undefined
  /** How many instances it may steer each in its own way: none, or all of a crowd's. */
  readonly count: number
  /** All that has to be polled for it on every frame, in order, with itself last. */
  listPolled(): Polled[]
  /** Takes in edits that are waiting for the next poll. */
  settle(): void
  /** May scale the member's influence and replace its position, in `evaluated`. */
  steer(member: Member, moment: Moment): void
  /** Cuts the stretch down by what this group, and any above it, does to the member. */
  narrow(member: Member, stretch: Stretch): void
  /**
   * Puts a member at the position in `change`. If the member keeps its own time, it returns false, and leaves in
   * `change` the position that the member is to take.
   */
  move(member: Member, instance: number, isJump: boolean): boolean
  /** Gets ready for poses at moments that are long past, which have a `held`. */
  recall?(): void
  /** How much clock time can pass before it steers differently. */
  steadyFor(): number
  /** The count of the crowd that it plays on has changed. */
  resize(): void
  /** A number of a member has changed. */
  edit(): void
  /** A member's rate has changed, for one instance or with `WHOLE` for all. */
  retime(member: Member, instance: number): void
  /** A member's tracks, length, loop or inputs have changed. */
  restructure(): void
}

/** The outermost group that steers a member: its own, or the transition that its blend space is a state of. */
export const topGroupOf = ({ group }: Pick<Member, 'group'>): Group | undefined => group?.group ?? group
