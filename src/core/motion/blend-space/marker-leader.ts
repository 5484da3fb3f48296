import type { Marker } from '../../clip'
import type { Controller } from '../../time/controller'
import { evaluated } from '../../time/moment'

/** Markers of one name that lie nearer than this share of a cycle are the same footstep in two clips. */
const SAME_STEP = 0.2

/** The phase to look from, in cycles; and how far ahead of it a marker lies, the short way round. */
export const twins = { phase: 0.5, ahead: 0.5 }

function measure(controller: Controller, marker: Marker, instance: number): void {
  controller.locate(instance)
  const ahead =
    ((marker.time - evaluated.beginning) / controller.duration) * Math.sign(evaluated.rate) - twins.phase
  twins.ahead = ahead - Math.round(ahead)
}

/**
 * Whether, at a phase, one of two controllers has passed a marker that the other is about to pass. To hand the
 * markers from one to the other just then would fire that one twice, or never.
 */
export function isBetweenTwins(a: Controller, b: Controller, instance: number): boolean {
  for (let s = 0; s < a.tracks.length; s++) {
    for (let t = 0; t < b.tracks.length; t++) {
      const mine = a.tracks[s].clip.markers
      const theirs = b.tracks[t].clip.markers
      for (let m = 0; m < mine.length; m++) {
        for (let n = 0; n < theirs.length; n++) {
          if (mine[m].name !== theirs[n].name) continue
          measure(a, mine[m], instance)
          const toFirst = twins.ahead
          measure(b, theirs[n], instance)
          const toSecond = twins.ahead
          if (toFirst > 0 !== toSecond > 0 && Math.abs(toFirst - toSecond) < SAME_STEP) return true
        }
      }
    }
  }
  return false
}
