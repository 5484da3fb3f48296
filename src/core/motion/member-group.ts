import { SinewError } from '../errors'
import { NO_CLOCK, type Dependent, type InstanceSet } from '../time/clock'
import type { EventCursor, EventGroup } from '../time/event-cursor'
import type { Group, Member, Polled } from '../time/group'
import type { Moment, Stretch } from '../time/moment'
import { collectMemberEvents } from './member-events'

/** What a transition and a blend space have in common: members, and the animators that those play on. */
export abstract class MemberGroup implements EventGroup {
  group: Group | undefined = undefined
  /** Its first member's. */
  clock = NO_CLOCK
  count = 0
  /** Whether members, or their tracks or inputs, have come or gone since the last poll. */
  protected isRestructured = true
  protected polledPass = -1
  /** The crowd that it plays on, as of the last poll. */
  protected instances: InstanceSet | undefined = undefined
  /** Dropped at each change of structure, by when they have all been told. */
  protected owners: readonly Dependent[] = []

  abstract readonly members: readonly Member[]
  abstract poll(isFrame: boolean): void
  abstract settle(): void
  abstract steer(member: Member, moment: Moment): void
  abstract narrow(member: Member, stretch: Stretch): void
  abstract move(member: Member, instance: number, isJump: boolean): boolean
  abstract steadyFor(): number
  abstract retime(member: Member, instance: number): void
  abstract resize(): void

  get tracks(): Member['tracks'] {
    return this.members.flatMap(({ tracks }) => tracks)
  }

  /** The crowd that it plays on now, if any. */
  findInstances(): InstanceSet | undefined {
    if (!this.isRestructured) return this.instances
    return this.tracks.find(({ animator }) => animator.instanceSet)?.animator.instanceSet
  }

  edit(): void {
    const { owners } = this
    if (this.isRestructured) this.clock = this.members[0]?.clock ?? this.clock
    this.clock.edit()
    for (let i = 0; i < owners.length; i++) owners[i].isEdited = true
    this.group?.edit()
  }

  restructure(): void {
    this.isRestructured = true
    this.edit()
    for (const owner of this.owners) owner.restructure()
    if (this.owners.length > 0) this.owners = []
    this.group?.restructure()
  }

  listPolled(): Polled[] {
    // The owner that asks has to hear of changes from now on, even if it is not polled before there are any.
    if (this.owners.length === 0) this.owners = this.#listOwners()
    return [...this.members.flatMap((member) => member.listPolled()), this]
  }

  collect(cursor: EventCursor, numbers: Float64Array, at: number): void {
    collectMemberEvents(cursor, numbers, at)
  }

  /** Takes in a change of structure, and polls every member once, since some may be new. */
  protected review(): void {
    this.instances = this.findInstances()
    this.isRestructured = false
    this.clock = this.members[0]?.clock ?? this.clock
    this.owners = this.#listOwners()
    for (const member of this.members) member.poll(false)
    this.clock.sync()
  }

  #listOwners(): Dependent[] {
    return [...new Set(this.tracks.map(({ animator }) => animator))]
  }
}

/** Puts a member under a group, or with none sets it free. */
export function setGroup(member: Member, group: Group | undefined): void {
  if (group && member.group) {
    throw new SinewError(
      'invalid-value',
      'A controller or blend space was put in a transition or blend space twice. Make one for each place.',
    )
  }
  member.setInPlay(true, member.clock)
  member.group?.restructure()
  member.group = group
  member.regroup()
}

/** Throws unless a group can steer this. */
export function checkMember(what: string, member: Member): void {
  if (typeof member?.regroup === 'function') return
  throw new SinewError('invalid-value', `${what} is ${String(member)}. Give a controller, as play() returns.`)
}
