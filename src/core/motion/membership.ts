import { SinewError } from '../errors'
import { Controller } from '../time/controller'
import type { ControllerGroup, Member, Stretch } from '../time/controller-options'
import { EventCursor } from '../time/events'

/** Puts a member under a group, or with none sets it free. Its listeners come along. */
export function setGroup(member: Member, group: ControllerGroup | undefined): void {
  if (group && member.group) {
    throw new SinewError(
      'invalid-value',
      'A controller or blend space was put in a transition or blend space twice. Make one for each place.',
    )
  }
  for (const track of member.tracks) track.animator.wake()
  member.clock.edit()
  member.group = group
  if (!(member instanceof Controller) || !member.cursor) return
  const { onEnd, onEvent } = member.cursor
  member.cursor = Object.assign(group?.cursorFor(member) ?? new EventCursor(member), { onEnd, onEvent })
}

/** Throws unless a group can steer this. */
export function checkMember(what: string, member: Member): void {
  if (typeof member?.readInputs === 'function') return
  throw new SinewError('invalid-value', `${what} is ${String(member)}. Give a controller, as play() returns.`)
}

/** Every moment that is not a clock's is one of these: V8 boxes a time that it reads from objects of many shapes. */
export const newStretch = (time = 0.5): Stretch => ({
  time,
  within: time,
  from: -Infinity,
  until: Infinity,
  entered: true,
  audible: true,
})

/** Fills in the stretch of a controller's time around `stretch.within`. */
export function findStretch(controller: Controller, stretch: Stretch): void {
  const { activeFrom, activeUntil } = controller
  const { within } = stretch
  stretch.entered = stretch.audible = within >= activeFrom && within < activeUntil
  stretch.from = activeFrom
  stretch.until = activeUntil
  if (within < activeFrom) {
    stretch.from = -Infinity
    stretch.until = activeFrom
  } else if (within >= activeUntil) {
    stretch.from = activeUntil
    stretch.until = Infinity
  }
  controller.group?.narrow(controller, stretch)
}
