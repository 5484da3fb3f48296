import type { Controller } from '../../time/controller'

/** Markers of one name that lie nearer than this share of a cycle are the same footstep in two clips. */
const SAME_STEP = 0.2

export function hasMarkers({ tracks }: Controller): boolean {
  for (let t = 0; t < tracks.length; t++) if (tracks[t].clip.markers.length > 0) return true
  return false
}

/**
 * Whether one of two evaluated controllers has passed a marker that the other is about to pass. To hand the
 * markers from one to the other just then would fire that one twice, or never.
 */
export function isBetweenTwins(a: Controller, b: Controller): boolean {
  for (let s = 0; s < a.tracks.length; s++) {
    for (let t = 0; t < b.tracks.length; t++) {
      const mine = a.tracks[s].clip.markers
      const theirs = b.tracks[t].clip.markers
      for (let m = 0; m < mine.length; m++) {
        for (let n = 0; n < theirs.length; n++) {
          if (mine[m].name !== theirs[n].name) continue
          const first = ((mine[m].time - a.position) / a.duration) * Math.sign(a.rate)
          const second = ((theirs[n].time - b.position) / b.duration) * Math.sign(b.rate)
          const toFirst = first - Math.round(first)
          const toSecond = second - Math.round(second)
          if (toFirst > 0 !== toSecond > 0 && Math.abs(toFirst - toSecond) < SAME_STEP) return true
        }
      }
    }
  }
  return false
}
