import type { Controller } from '../../time/controller'

/** Markers of one name that lie nearer than this share of a cycle are the same footstep in two clips. */
const SAME_STEP = 0.2

function hasMarkers({ tracks }: Controller): boolean {
  for (let t = 0; t < tracks.length; t++) if (tracks[t].clip.markers.length > 0) return true
  return false
}

/**
 * Whether one of two evaluated controllers has passed a marker that the other is about to pass. To hand the
 * markers from one to the other just then would fire that one twice, or never.
 */
function isBetweenTwins(a: Controller, b: Controller): boolean {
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

/**
 * The one clip in step whose markers are to fire: the heaviest that has any. The controllers still stand where
 * the last frame left them.
 */
export function chooseLeader(
  controllers: readonly Controller[],
  shares: Float64Array,
  strides: Float64Array,
  leader: Controller | undefined,
): Controller | undefined {
  let best: Controller | undefined
  let most = 0
  for (let i = 0; i < controllers.length; i++) {
    if (shares[i] === 0 || strides[i] === 0) continue
    const claim = shares[i] + (hasMarkers(controllers[i]) ? 1 : 0)
    if (claim > most) best = controllers[i]
    most = Math.max(most, claim)
  }
  return best && leader && best !== leader && isBetweenTwins(leader, best) ? leader : best
}
