import type { Skeleton } from '../skeleton'
import { findCarried, readCarried } from './carried-poses'
import { takeCommonTime } from './common-time'
import type { BlendRecord, Snapshot, TransitionRecord } from './format'
import { readRootMotion } from './recorded-root-motion'
import { compact, Instant } from './records'
import { isBlend, isTransition, listRoster, readPlayback } from './roster'
import { readStructure } from './structure'

export function takeSnapshot(skeleton: Skeleton<never>): Snapshot {
  skeleton.checkAlive()
  skeleton.refresh()
  // What a change carries over is measured when it is first posed, and must be the same for the twin.
  if (skeleton.inertializer && !skeleton.isUpdating) skeleton.solveForReading()
  const roster = listRoster(skeleton)
  // The clock of a canvas that sleeps is behind.
  const { time, now = time } = skeleton.director as { time: number; now?: number }
  const instant = new Instant(now - time)
  const transitions = [...roster].flatMap(([name, { subject }]) => {
    if (isTransition(subject) || isBlend(subject)) subject.settle()
    return isTransition(subject) ? { name, subject, carried: findCarried(skeleton, subject, instant) } : []
  })
  const playback = readPlayback(roster, instant)
  const additions = transitions.map(({ subject, carried }) =>
    readCarried(roster, subject, carried, playback, instant),
  )
  transitions.forEach(({ name }, i) => {
    const { changes } = playback[name] as TransitionRecord
    for (const [place, addition] of additions[i]) Object.assign(changes[place], compact(addition))
  })
  // For the present it follows from the value.
  for (const [name, { subject }] of roster) if (isBlend(subject)) delete (playback[name] as BlendRecord).at
  const structure = readStructure(skeleton, roster)
  return compact({
    version: 1,
    structure,
    time: takeCommonTime(playback),
    playback,
    rootMotion: readRootMotion(skeleton, instant),
  })
}
