import type { Sound, Viseme } from './visemes'

/** The letters of the International Phonetic Alphabet that show each viseme, with espeak's and Polly's spellings. */
const LETTERS: Partial<Record<Viseme, string>> = {
  PP: 'pbmɓʙʘβ',
  FF: 'fvɱɸʋⱱ',
  TH: 'θðΘ',
  DD: 'tdʈɖɗɾɽǀǃǁǂ',
  kk: 'kgɡcɟqɢɠʄʛŋɴxɣχʁʀɰħʕʔɧ',
  CH: 'ʃʒɕʑʂʐʧʤʨʥ',
  SS: 'szʦʣɬɮ',
  nn: 'nɲɳlɫɭʎʟɺ',
  RR: 'rɹɻɚɝɜ',
  aa: 'aɑæɐʌəɶᵊ',
  E: 'eɛɘɤhɦ',
  I: 'iɪɨᵻjʝɯ',
  O: 'oɔɒøœɵɞ',
  U: 'uʊʉᵿyʏwʍɥ',
}

/** Stress, length, tone, ties and other marks, none of which shows on the lips. */
const MARKS = /[\p{M}\p{Sk}ʰ-˿ⁿ\d:'‿]/gu
const VOWELS: readonly Viseme[] = ['aa', 'E', 'I', 'O', 'U']

const visemeOf = (letter: string): Viseme | undefined =>
  (Object.keys(LETTERS) as Viseme[]).find((viseme) => LETTERS[viseme]!.includes(letter))

/** Looks up one phoneme: a letter, a diphthong or an affricate, with any marks. Punctuation is a pause. */
export function findIpaSound(name: string): Sound | undefined {
  if (/^\p{P}*$/u.test(name) || name === '|') return { viseme: 'sil' }
  const visemes = [...name.normalize('NFD').replace(MARKS, '')].map(visemeOf)
  const [first, last] = [visemes[0], visemes.at(-1)]
  if (!first || visemes.length > 3 || visemes.includes(undefined)) return undefined
  if (VOWELS.includes(first)) return { viseme: first, glide: last === first ? undefined : last }
  return { viseme: first === 'DD' && (last === 'CH' || last === 'SS') ? last : first }
}
