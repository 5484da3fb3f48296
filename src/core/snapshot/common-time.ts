// Controllers that started together, and have kept their speed, all have one time. A snapshot gives it once.
import type { Controller } from '../time/controller'
import type { ControllerRecord, Playback, Snapshot } from './format'
import { keepsTime } from './recorded-controller'
import type { Roster } from './roster'
import { isObject } from './shapes'

/** Takes the time that most controllers have out of their records, and returns it. */
export function takeCommonTime(playback: Playback): number {
  const records = Object.values(playback) as ControllerRecord[]
  const counts = new Map<number, number>()
  for (const { time } of records) if (time !== undefined) counts.set(time, (counts.get(time) ?? 0) + 1)
  const common = [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0
  for (const record of records) if (record.time === common) delete record.time
  return common
}

/** A snapshot's playback with that time put back. Its records need not have been checked. */
export function withCommonTime(roster: Roster, { playback, time }: Snapshot): Playback {
  return Object.fromEntries(
    [...roster].map(([name, { kind, subject }]) => {
      const record = playback[name]
      const isTimed = kind === 'controller' && isObject(record) && keepsTime(subject as Controller, record)
      return [name, isTimed && !('startsIn' in record) ? { time, ...record } : record]
    }),
  )
}
