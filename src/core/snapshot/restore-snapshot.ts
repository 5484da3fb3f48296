import { checkNumber, SinewError } from '../errors'
import { holdBlocks, releaseBlocks } from '../memory/block'
import type { Skeleton } from '../skeleton'
import { WHOLE } from '../time/moment'
import { listToMeasure } from './carried-poses'
import { checkSnapshot } from './check-snapshot'
import type {
  BlendRecord,
  Playback,
  RestoreOptions,
  RootMotionRecord,
  Snapshot,
  TransitionRecord,
} from './format'
import { listStill } from './other-clocks'
import { patched } from './patch'
import { stepBlend } from './recorded-blend'
import { rootMotionOf, writeRootMotion } from './recorded-root-motion'
import { Instant } from './records'
import { isBlend, isTransition, listRoster, type Roster } from './roster'

/** A blend space's phase depends on the frames in which its value fades. These stand in for those that were missed. */
const FRAME = 1 / 60
const MOST_FRAMES = 600

function writePlayback(roster: Roster, playback: Playback, instant: Instant): void {
  for (const [name, recorded] of roster) recorded.write(playback[name], instant)
}

/** Measures each pose that is carried over under the conditions of its time, and leaves the present written. */
function measureCarried(
  skeleton: Skeleton<never>,
  roster: Roster,
  playback: Playback,
  instant: Instant,
): void {
  for (const [name, { subject }] of roster) {
    if (!isTransition(subject)) continue
    const still = listStill(roster, subject.clock)
    for (const step of listToMeasure(subject, instant)) {
      const { then, apart = [] } = (playback[name] as TransitionRecord).changes[step]
      const past = patched(playback, then) as Playback
      if (then) writePlayback(roster, past, instant)
      for (const [other, recorded] of still) recorded.write(past[other], new Instant(0))
      subject.inertializerOf(skeleton, true)!.measure(subject, step, [...apart])
      if (then || still.length > 0) writePlayback(roster, playback, instant)
    }
    subject.inertializerOf(skeleton)?.keepOffsets()
  }
}

/** Goes on from the snapshot's moment to the present, in what does not follow from the time alone. */
function allowForAge(skeleton: Skeleton<never>, roster: Roster, playback: Playback, instant: Instant): void {
  const motion = rootMotionOf(skeleton)
  const fading = [...roster].flatMap(([name, { subject }]) => {
    const { fading, fade = 0 } = playback[name] as BlendRecord
    return isBlend(subject) && fading ? { blend: subject, left: (fading.duration ?? fade) - fading.ago } : []
  })
  for (let from = instant, frame = 1; from.ahead < 0; frame++) {
    const isFading = ({ blend: { clock }, left }: (typeof fading)[number]): boolean =>
      from.on(clock) - instant.on(clock) < left
    const to = new Instant(frame < MOST_FRAMES && fading.some(isFading) ? Math.min(from.ahead + FRAME, 0) : 0)
    for (const { blend } of fading) stepBlend(blend, from, to)
    motion?.catchUp(from.on(motion.travel.clock), to.on(motion.travel.clock))
    from = to
  }
  for (const { blend } of fading) blend.steerMembers()
  motion?.skipToNow()
}

export function restoreSnapshot(
  skeleton: Skeleton<never>,
  snapshot: Snapshot,
  options: RestoreOptions = {},
): void {
  skeleton.checkAlive()
  const instant = new Instant(-checkNumber("A snapshot's age", options.age ?? 0, 0))
  if (skeleton.isBusy) {
    const cause = 'A character was restored from a getter, a modifier or onMove, in the middle of its frame'
    throw new SinewError('unsupported', `${cause}. Restore it between frames, or from a listener.`)
  }
  const roster = listRoster(skeleton)
  const playback = checkSnapshot(skeleton, roster, snapshot)

  skeleton.edit()
  skeleton.isUpdating = true
  holdBlocks()
  try {
    for (const [name, recorded] of roster) recorded.prepare?.(playback[name])
    skeleton.director.clock.pass++
    skeleton.poll(false)
    writePlayback(roster, playback, instant)
    measureCarried(skeleton, roster, playback, instant)
    // Groups first, since a state that comes back into play has its events catch up, which a controller undoes.
    for (const [name, recorded] of [...roster].reverse()) recorded.resume(playback[name], instant)
    if (snapshot.rootMotion) writeRootMotion(skeleton, snapshot.rootMotion as RootMotionRecord, instant)
    allowForAge(skeleton, roster, playback, instant)
    skeleton.stack?.fixedSteps?.forget(WHOLE)
    // A read finds nothing left to take in, and so leaves refs and getters alone until the next frame.
    skeleton.advance(false)
    skeleton.invalidate()
    skeleton.applyValues()
  } finally {
    skeleton.isUpdating = false
    releaseBlocks()
  }
}
