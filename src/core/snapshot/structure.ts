import { SinewError } from '../errors'
import type { Skeleton } from '../skeleton'
import { listNames } from '../unknown-name'
import type { Snapshot } from './format'
import { rootMotionOf } from './recorded-root-motion'
import type { Roster } from './roster'
import { damaged } from './shapes'

const DIGITS = 3

/** FNV-1a of UTF-16 code units, cut down to three digits of base 36. */
function checksum(text: string): string {
  let hash = 0x811c9dc5
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193)
  return ((hash >>> 0) % 36 ** DIGITS).toString(36).padStart(DIGITS, '0')
}

/** What each checksum of a structure is of: words for a message, and the text that is summed. */
function listOutlines(skeleton: Skeleton<never>, roster: Roster): [what: string, outline: string][] {
  const mode = rootMotionOf(skeleton)?.mode ?? (skeleton.adapt ? 'in-place' : 'none')
  const differences = {
    controller: 'other clips',
    'blend space': 'other points',
    transition: 'other states',
    layer: 'another blend or mask',
  }
  return [
    [`another rig than "${skeleton.rig.name}"`, skeleton.rig.names.join()],
    [`another mode of root motion than this one's, which is ${mode}`, mode],
    ...[...roster.keys()].sort().map((name): [string, string] => {
      const { kind, outline } = roster.get(name)!
      return [`${differences[kind]} in the ${kind} "${name}"`, outline]
    }),
  ]
}

export const readStructure = (skeleton: Skeleton<never>, roster: Roster): string =>
  listOutlines(skeleton, roster)
    .map(([, outline]) => checksum(outline))
    .join('')

function mismatch(what: string): SinewError {
  const way = 'Build both with the same calls, or the same JSX.'
  return new SinewError('mismatched-snapshot', `The snapshot is of a character with ${what}. ${way}`)
}

/** Throws unless a snapshot is of a character like this one. */
export function checkStructure(
  skeleton: Skeleton<never>,
  roster: Roster,
  { structure, playback }: Snapshot,
): void {
  const quoted = (names: string[]): string => listNames(names.map((name) => `"${name}"`))
  const extra = Object.keys(playback).filter((name) => !roster.has(name))
  const lacking = [...roster.keys()].filter((name) => !Object.hasOwn(playback, name))
  const causes = [
    ...(extra.length > 0 ? [`${quoted(extra)}, which this one does not play`] : []),
    ...(lacking.length > 0 ? [`no ${quoted(lacking)}, which this one plays`] : []),
  ]
  if (causes.length > 0) throw mismatch(causes.join(', and with '))
  const outlines = listOutlines(skeleton, roster)
  if (structure.length !== outlines.length * DIGITS)
    throw damaged('snapshot.structure', structure, `${outlines.length * DIGITS} letters and digits`)
  const other = outlines.find(([, outline], i) => !structure.startsWith(checksum(outline), i * DIGITS))
  if (other) throw mismatch(other[0])
}
