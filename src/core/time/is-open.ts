import { cells } from '../memory/cells'
import { findStretch } from '../motion/member-events'
import { checkInstance, countInstances } from './check-instance'
import type { Played } from './event-cursor'
import { evaluated, Stretch, WHOLE } from './moment'
import { DURATION, SPEED } from './playhead'
import { isInWindow, span } from './window-span'

const present = /* @__PURE__ */ new Stretch()

/** Fills in what `span` needs to know of a controller. */
export function readSpan(controller: Played, instance: number): void {
  span.loop = controller.loop
  span.duration = cells[controller.at + DURATION]
  span.isForwards = controller.numbersOf(instance)[controller.addressOf(instance) + SPEED] >= 0
}

/** Whether a controller's markers would fire now. It leaves the present in `span` and `evaluated`. */
export function readPresent(controller: Played, instance: number): boolean {
  const { clock } = controller
  controller.group?.settle()
  clock.sync()
  present.clock = clock
  present.instance = instance
  present.time = present.within = clock.time
  findStretch(controller, present)
  evaluated.time = clock.time
  controller.locate(instance)
  const isAudible = present.entered && present.audible && evaluated.influence > 0
  controller.evaluate(present)
  readSpan(controller, instance)
  span.position = evaluated.position
  return isAudible
}

/** Whether a controller's playhead is in a window of this name, at a time when its markers would fire. */
export function isOpen(controller: Played, name: string, instance?: number): boolean {
  const { tracks } = controller
  if (tracks.length === 0) return false
  if (instance !== undefined) checkInstance(instance, countInstances(controller) || undefined, 'a controller')
  if (!readPresent(controller, instance ?? WHOLE)) return false
  for (let t = 0; t < tracks.length; t++) {
    const { markers } = tracks[t].clip
    for (let m = 0; m < markers.length; m++)
      if (markers[m].name === name && markers[m].duration !== undefined && isInWindow(markers[m])) return true
  }
  return false
}
