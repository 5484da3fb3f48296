import type { ReadContext } from '../../model-data'
import type { AnimationSet } from './animation-sets'

const USUAL_RATE = 4800
const FRAME_RATE = 30

/**
 * The rate for sets that state none. Some exporters count in 3ds Max's 4800 ticks and others in frames. Read
 * the wrong way, the second kind has hundreds of keys a second, or is over within a tenth of one.
 */
export function assumeTickRate(sets: AnimationSet[], context: ReadContext): number {
  let gaps = 0
  let smallGaps = 0
  let last = 0
  for (const { tracks } of sets.filter((set) => !set.ticksPerSecond)) {
    for (const keys of tracks.flatMap((track) => [...track.keys.values()])) {
      for (let i = 1; i < keys.length; i++) {
        const gap = keys[i].tick - keys[i - 1].tick
        if (gap > 0) gaps++
        if (gap > 0 && gap < 16) smallGaps++
      }
      last = Math.max(last, keys[keys.length - 1].tick)
    }
  }
  const countsFrames = smallGaps > gaps / 2 || (last > 0 && last < USUAL_RATE / 10)
  if (!countsFrames) return USUAL_RATE
  const cause = `"${context.name}" has no AnimTicksPerSecond, and its keys look like frame numbers`
  context.warn(
    `${cause}, so they play at ${FRAME_RATE} a second. For another rate add one, or set the speed.`,
  )
  return FRAME_RATE
}
