import type { Clip } from '../../core/clip'

export const BLINKS = ['blink', 'blinkLeft', 'blinkRight']
export const LOOKS = ['lookLeft', 'lookRight', 'lookUp', 'lookDown']
export const VOWELS = ['aa', 'ih', 'ou', 'ee', 'oh']
/** The presets that an expression can override, in the order of {@link Expression.overrides}. */
export const GROUPS = [BLINKS, LOOKS, VOWELS]

export const PRESETS = ['happy', 'angry', 'sad', 'relaxed', 'surprised', 'neutral', ...GROUPS.flat()]

/** A VRM expression: a pose, and the rules for its weight. */
export interface Expression {
  /** All that it answers to. A 0.x preset has two. */
  names: string[]
  pose: {
    morphs: { node: number; morph: number; weight: number }[]
    /** A still of its materials at full weight. */
    clip?: Clip
  }
  /** Whether it is either off or on in full. */
  isBinary: boolean
  /** What it does to blinks, to looks and to the mouth. */
  overrides: ('none' | 'block' | 'blend')[]
}

/** The expression that a model's pose is, or whose weight a character's slot holds. */
export const expressionOf = /* @__PURE__ */ new WeakMap<object, Expression>()
