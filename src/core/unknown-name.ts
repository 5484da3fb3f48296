import { SinewError } from './errors'

/** Lists names for a message, cutting a long list short. */
export function listNames(names: readonly string[], most = 20): string {
  const more = names.length > most ? ` and ${names.length - most} more` : ''
  return names.slice(0, most).join(', ') + more
}

/** The share of adjacent letter pairs that two names have in common, from 0 to 1. */
function likeness(typed: string, known: string): number {
  const padded = ` ${known} `
  let shared = 0
  for (let i = 0; i <= typed.length; i++) if (padded.includes(` ${typed} `.slice(i, i + 2))) shared++
  const score = (2 * shared) / (typed.length + known.length + 2)
  return known.includes(typed) ? 0.5 + score / 2 : score
}

/** The error for a name that the user typed and `owner` lacks, with the nearest matches. */
export function unknownName(
  kind: 'clip' | 'bone' | 'part' | 'pose' | 'property' | 'state',
  name: string | number,
  owner: string,
  known: readonly string[],
): SinewError {
  const names = [...new Set(known)].filter(Boolean)
  const near = names
    .map((each) => ({ each, score: likeness(String(name).toLowerCase(), each.toLowerCase()) }))
    .filter(({ score }) => score >= 0.35)
    .sort((a, b) => b.score - a.score)
    .slice(0, 3)
    .map(({ each }) => `"${each}"`)
  const guess = near.length ? ` Did you mean ${near.join(' or ')}?` : ''
  const list = names.length ? `It has: ${listNames(names)}.` : 'It has none.'
  return new SinewError(`unknown-${kind}`, `${owner} has no ${kind} "${name}".${guess} ${list}`)
}
