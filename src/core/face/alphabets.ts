import { findIpaSound } from './ipa'
import { areRhubarb, findSound, type Sound } from './visemes'

/** What the sounds of cues are written in. Azure's numbers can be told from any of them. */
export const ALPHABETS = ['arpabet', 'oculus', 'rhubarb', 'azure', 'polly', 'ipa'] as const
export type Alphabet = (typeof ALPHABETS)[number]

/** A phoneme of each of Azure's visemes, by its number. */
const AZURE = 'sil ae aa ao eh er iy uw ao aw oy ay hh r l s sh th f d k p'

/** The same for Polly's, in which letter case counts. */
const POLLY = /* @__PURE__ */ new Map(
  Object.entries({
    ...{
      sil: 'sil',
      p: 'p',
      B: 'b',
      f: 'f',
      T: 'th',
      t: 't',
      l: 'l',
      r: 'r',
      s: 's',
      S: 'sh',
      J: 'ch',
      k: 'k',
    },
    ...{ a: 'aa', '@': 'eh', e: 'eh', E: 'eh', i: 'iy', o: 'ao', O: 'ao', u: 'uw' },
  }),
)

/** The alphabet of some cues. Where they could be in several, that of the cues `before` them decides. */
export function guessAlphabet(names: readonly string[], before: Alphabet | undefined): Alphabet | undefined {
  if (before === 'rhubarb' && areRhubarb(names, true)) return before
  if (names.some((name) => /[^ -~]/.test(name))) return 'ipa'
  // Rhubarb's letters may be in either case, so a, e and f alone are those.
  const hasPollyLetter = names.some((name) => /^[a-z@J]$/.test(name))
  const isPolly = before === 'polly' || (hasPollyLetter && !names.every((name) => /^[A-HX]$/i.test(name)))
  if (before !== 'ipa' && isPolly && names.every((name) => POLLY.has(name))) return 'polly'
  if (before === 'ipa' && !names.some((name) => /[A-Z]/.test(name))) return before
  return areRhubarb(names, false) ? 'rhubarb' : undefined
}

export function lookUp(name: string, alphabet: Alphabet | undefined): Sound | undefined {
  if (alphabet === 'rhubarb') return findSound(name, true)
  if (/^\d+$/.test(name)) return findSound(AZURE.split(' ')[+name] ?? name, false)
  if (alphabet === 'polly') return findSound(POLLY.get(name) ?? name, false)
  const known = findSound(name, false)
  if (alphabet === 'ipa' && known?.viseme !== 'sil') return findIpaSound(name) ?? known
  // Of the plain letters, a few are the IPA's alone.
  return known ?? (/^[a-z]$/.test(name) ? findIpaSound(name) : undefined)
}
