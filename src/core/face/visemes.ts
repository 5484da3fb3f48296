export const VISEMES = [
  'sil',
  'PP',
  'FF',
  'TH',
  'DD',
  'kk',
  'CH',
  'SS',
  'nn',
  'RR',
  'aa',
  'E',
  'I',
  'O',
  'U',
] as const

/** An index after those of `VISEMES`, for a rest that is too short to end the speech. No shape has any of it. */
export const PAUSE = 15

/** The 15 Oculus mouth shapes, spelt as avatars spell them: `I`, `O` and `U` are Oculus's `ih`, `oh` and `ou`. */
export type Viseme = (typeof VISEMES)[number]

/** The mouth shapes of Rhubarb Lip Sync. */
export type RhubarbShape = 'A' | 'B' | 'C' | 'D' | 'E' | 'F' | 'G' | 'H' | 'X'

const RHUBARB: Record<RhubarbShape, Viseme> = {
  A: 'PP',
  B: 'SS',
  C: 'E',
  D: 'aa',
  E: 'O',
  F: 'U',
  G: 'FF',
  H: 'nn',
  X: 'sil',
}

/** The Oculus and ARPAbet names that show each viseme. The two alphabets agree wherever they share a name. */
const SOUNDS: Record<Viseme, string> = {
  sil: 'sil sp spn pau epi h# rest silence',
  PP: 'pp p b m em',
  FF: 'ff f v',
  TH: 'th dh',
  DD: 'dd t d dx',
  kk: 'kk k g ng q',
  CH: 'ch jh sh zh',
  SS: 'ss s z',
  nn: 'nn n l el en nx',
  RR: 'rr r er axr',
  aa: 'aa ae ah ax ay aw',
  E: 'e ee eh ey hh',
  I: 'i ih iy ix y',
  O: 'o oh ao ow oy',
  U: 'u ou uh uw ux w wh',
}

/** Where each diphthong ends up. */
const GLIDES: Partial<Record<string, Viseme>> = { ay: 'I', ey: 'I', oy: 'I', aw: 'U', ow: 'U' }

/** What the mouth does for one sound. */
export interface Sound {
  viseme: Viseme
  glide?: Viseme
}

/**
 * Whether these are Rhubarb's letters. ARPAbet and Oculus also have B, D, E, F and G, so those alone prove
 * nothing, and `otherwise` decides. A whole Rhubarb file always ends in X or A.
 */
export function areRhubarb(names: readonly string[], otherwise: boolean): boolean {
  if (names.some((name) => /^[ACHX]$/i.test(name))) return names.filter(isRhubarb).length * 2 > names.length
  return otherwise && names.every(isRhubarb)
}

const isRhubarb = (name: string): boolean => /^[A-HX]$/i.test(name)

/** Looks a sound up, in any letter case, with or without a `viseme_` prefix or a stress digit. */
export function findSound(name: string, rhubarb: boolean): Sound | undefined {
  if (rhubarb) return isRhubarb(name) ? { viseme: RHUBARB[name.toUpperCase() as RhubarbShape] } : undefined
  // Aligners mark a pause with an empty label.
  const plain = name.toLowerCase().replace(/^viseme_|([a-z])[012]$/g, '$1') || 'sil'
  const viseme = VISEMES.find((each) => SOUNDS[each].split(' ').includes(plain))
  return viseme && { viseme, glide: GLIDES[plain] }
}
