import { SinewError } from '../errors'
import type { Skeleton } from '../skeleton'
import { withCommonTime } from './common-time'
import type { Playback, Snapshot, TransitionRecord } from './format'
import { patched } from './patch'
import { checkRootMotion } from './recorded-root-motion'
import { isTransition, type Roster } from './roster'
import { damaged, fields, number, object, text } from './shapes'
import { checkStructure } from './structure'

const VERSION = 1

function checkPlayback(roster: Roster, playback: unknown, path: string): void {
  fields(Object.fromEntries([...roster].map(([name, { check }]) => [name, check])))(playback, path)
}

/** Throws unless all of a snapshot is sound, and is of a character like this one. Returns its playback in full. */
export function checkSnapshot(skeleton: Skeleton<never>, roster: Roster, snapshot: Snapshot): Playback {
  object(snapshot, 'snapshot')
  number(snapshot.version, 'snapshot.version')
  if (snapshot.version !== VERSION) {
    const cause = `The snapshot's version is ${String(snapshot.version)}, and this release reads version ${VERSION}`
    throw new SinewError('unknown-version', `${cause}. Use the release that took it, or a later one.`)
  }
  fields({ version: number, structure: text, time: number, playback: object }, { rootMotion: object })(
    snapshot,
    'snapshot',
  )
  checkStructure(skeleton, roster, snapshot)
  const playback = withCommonTime(roster, snapshot)
  checkPlayback(roster, playback, 'snapshot.playback')
  checkRootMotion(skeleton, snapshot.rootMotion, 'snapshot.rootMotion')
  for (const [name, { subject }] of roster) {
    const changes = isTransition(subject) ? (playback[name] as TransitionRecord).changes : []
    changes.forEach(({ then }, i) => {
      if (!then) return
      const path = `snapshot.playback.${name}.changes[${i}].then`
      const past = patched(playback, then) as Playback
      checkPlayback(roster, past, path)
      checkSameChanges(roster, playback, past, path)
    })
  }
  return playback
}

/** What was different may not be which changes there have been. */
function checkSameChanges(roster: Roster, present: Playback, past: Playback, path: string): void {
  const outline = (record: object): string => {
    const { changes, removed } = record as TransitionRecord
    return JSON.stringify([removed, changes.map(({ to, ago }) => [to, ago])])
  }
  for (const [name, { subject }] of roster)
    if (isTransition(subject) && outline(past[name]) !== outline(present[name]))
      throw damaged(`${path}.${name}`, past[name], 'of the same changes')
}
