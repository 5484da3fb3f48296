import { checkNumber, SinewError } from '../errors'
import { warn } from '../logger'
import { remember } from '../remember'
import { unknownName } from '../unknown-name'
import { ShapeNames, type Influences } from './shape-names'
import { findSound, PAUSE, VISEMES, type RhubarbShape, type Viseme } from './visemes'

/**
 * The model's shape, or several with their influences, for each viseme or for each of Rhubarb's letters.
 * The mouth rests for any that is left out.
 */
export type MouthShapes =
  | { readonly [Name in Viseme]?: string | Readonly<Record<string, number>> }
  | { readonly [Name in RhubarbShape]?: string | Readonly<Record<string, number>> }

type Recipes = Partial<Record<Viseme, Influences>>

const ARKIT: Recipes = {
  PP: { mouthPress: 0.4, mouthRollLower: 0.3, mouthRollUpper: 0.3 },
  FF: { jawOpen: 0.06, mouthRollLower: 0.6, mouthUpperUp: 0.3, mouthShrugUpper: 0.2 },
  TH: { jawOpen: 0.2, tongueOut: 0.3, mouthUpperUp: 0.15 },
  DD: { jawOpen: 0.16, mouthLowerDown: 0.2, mouthUpperUp: 0.1 },
  kk: { jawOpen: 0.22, mouthLowerDown: 0.2, mouthStretch: 0.15 },
  CH: { jawOpen: 0.08, mouthFunnel: 0.5, mouthPucker: 0.2, mouthUpperUp: 0.2 },
  SS: { jawOpen: 0.04, mouthLowerDown: 0.35, mouthUpperUp: 0.2, mouthStretch: 0.25 },
  nn: { jawOpen: 0.18, mouthLowerDown: 0.15 },
  RR: { jawOpen: 0.12, mouthFunnel: 0.3, mouthPucker: 0.35 },
  aa: { jawOpen: 0.55, mouthLowerDown: 0.2, mouthUpperUp: 0.1 },
  E: { jawOpen: 0.3, mouthLowerDown: 0.3, mouthStretch: 0.25, mouthSmile: 0.15 },
  I: { jawOpen: 0.14, mouthLowerDown: 0.3, mouthStretch: 0.3, mouthSmile: 0.25 },
  O: { jawOpen: 0.38, mouthFunnel: 0.5, mouthPucker: 0.35 },
  U: { jawOpen: 0.14, mouthFunnel: 0.35, mouthPucker: 0.8 },
}

/** The names that VRM 1, VRChat and VRM 0 give the vowels. */
const VOWELS: Partial<Record<Viseme, string[]>> = {
  aa: ['aa', 'a'],
  E: ['ee', 'e'],
  I: ['ih', 'i'],
  O: ['oh', 'o'],
  U: ['ou', 'u'],
}

/** How much of which vowel stands in for a viseme that the model lacks. For "p" the mouth simply shuts. */
const STAND_INS: Partial<Record<Viseme, [Viseme, number]>> = {
  FF: ['I', 0.2],
  TH: ['E', 0.35],
  DD: ['E', 0.4],
  kk: ['E', 0.5],
  CH: ['U', 0.5],
  SS: ['I', 0.5],
  nn: ['E', 0.35],
  RR: ['U', 0.6],
  E: ['aa', 0.55],
  I: ['aa', 0.3],
  O: ['aa', 0.7],
  U: ['aa', 0.3],
}

export function findViseme(shapes: ShapeNames, viseme: Viseme): string | undefined {
  const vowel = VOWELS[viseme] ?? []
  const prefixed = ['viseme_', 'vrc_v_', 'v_'].flatMap((prefix) =>
    [viseme, ...vowel].map((name) => prefix + name),
  )
  return shapes.find(...prefixed, ...vowel, viseme)[0]
}

/** The one shape that speech can't do without. */
export const findOpenMouth = (shapes: ShapeNames): string | undefined =>
  findViseme(shapes, 'aa') ?? shapes.find('mouthOpen', 'jawOpen')[0]

/** Chooses the richest set of mouth shapes that the model has: visemes, ARKit, five vowels, or just a jaw. */
function guessRecipes(names: readonly string[]): Recipes {
  const shapes = new ShapeNames(names)
  const has = (name: string): boolean => shapes.find(name).length > 0
  const spoken = VISEMES.slice(1)
  // Shapes named after Rhubarb's letters would pass for the vowels A and E.
  if ([...'ABCDEF'].every(has) && !has('O')) {
    const letters = [...'ABCDEFGH'].map((letter) => [
      letter,
      shapes.find(letter, letter === 'H' ? 'C' : 'B')[0],
    ])
    return ownRecipes(names, Object.fromEntries(letters))
  }
  const own = new Map(spoken.map((viseme) => [viseme, findViseme(shapes, viseme)]))
  const lacking = spoken.filter((viseme) => !own.get(viseme))
  if (lacking.length > 4 && has('jawOpen') && (has('mouthFunnel') || has('mouthPucker'))) {
    return Object.fromEntries(spoken.map((viseme) => [viseme, shapes.respell(ARKIT[viseme]!)]))
  }
  own.set('aa', findOpenMouth(shapes))
  if (!own.get('aa')) {
    throw shapes.lacking(
      'speech',
      "Sinew knows viseme_aa and its set, ARKit's jawOpen and its set, and VRM's aa, ih, ou, ee and oh. Name others with shapes: { aa: 'MyOpenMouth' }.",
    )
  }
  const vowels = lacking.filter((viseme) => viseme in VOWELS)
  if (vowels.length)
    warn(`The model has no mouth shape for ${vowels.join(', ')}, so speech uses "${own.get('aa')}" instead.`)
  const recipe = (viseme: Viseme, amount: number): Influences => {
    const name = own.get(viseme)
    const standIn = STAND_INS[viseme]
    return name ? { [name]: amount } : standIn ? recipe(standIn[0], amount * standIn[1]) : {}
  }
  return Object.fromEntries(spoken.map((viseme) => [viseme, recipe(viseme, 1)]))
}

function ownRecipes(names: readonly string[], shapes: MouthShapes): Recipes {
  const recipes: Recipes = {}
  const entries = Object.entries<string | Influences | undefined>(shapes)
  // E is the only key that both kinds of map have.
  const rhubarb = entries.some(([key]) => /^[A-DF-HX]$/.test(key))
  for (const [key, shape = {}] of entries) {
    const viseme = findSound(key, rhubarb)?.viseme
    if (!viseme || recipes[viseme]) {
      const cause = viseme ? `the same viseme (${viseme}) as another key` : 'not a viseme'
      throw new SinewError(
        'invalid-value',
        `The key "${key}" in shapes is ${cause}. Use ${VISEMES.join(', ')}; or Rhubarb's A to H and X.`,
      )
    }
    const influences = typeof shape === 'string' ? { [shape]: 1 } : shape
    for (const [name, amount] of Object.entries(influences)) {
      if (!names.includes(name)) throw unknownName('pose', name, 'The model', names)
      checkNumber(`The influence of "${name}" in shapes.${key}`, amount)
    }
    recipes[viseme] = influences
  }
  return recipes
}

/** For each of the model's shapes that speech moves, its amount in each viseme. */
export function mouthAmounts(names: readonly string[], shapes?: MouthShapes): Map<string, Float64Array> {
  const recipes = shapes ? ownRecipes(names, shapes) : guessRecipes(names)
  const amounts = new Map<string, Float64Array>()
  VISEMES.forEach((viseme, index) => {
    for (const [name, amount] of Object.entries(recipes[viseme] ?? {})) {
      remember(amounts, name, () => new Float64Array(PAUSE + 1))[index] = amount
    }
  })
  if (amounts.size) return amounts
  throw new SinewError(
    'invalid-value',
    'The shapes for speech are empty. Name some, or leave the option out.',
  )
}
