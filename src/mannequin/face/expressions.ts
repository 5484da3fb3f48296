/**
 * How a face differs from its rest, in millimetres. The features are linear in these numbers, which is why morph
 * targets made from them add up well.
 */
export interface Expression {
  /** From the middle of the mouth to a corner. */
  width?: number
  /** The corners' rise. */
  corners?: number
  /** The upper lip's rise. */
  lip?: number
  /** The lower lip's drop. */
  jaw?: number
  /** How much of the upper teeth and the tongue shows. Together they fit inside `lip` plus `jaw`. */
  teeth?: number
  tongue?: number
  cheeks?: number
  /** The rise of each lid, and of the upper lid's inner end over its outer end. */
  upperLid?: number
  lowerLid?: number
  lidSlant?: number
  brows?: number
  browSlant?: number
}

/** The morph targets, in order: the blink, the moods, then the Oculus mouth shapes. */
export const EXPRESSIONS = {
  blink: { upperLid: -49, lowerLid: 19, brows: -3 },
  smile: { width: 15, corners: 15, jaw: 2, cheeks: 7, lowerLid: 9, brows: 4 },
  sad: { width: -3, corners: -23, upperLid: -9, lidSlant: 8, brows: -2, browSlant: 11 },
  angry: { width: -4, corners: -16, upperLid: -12, lowerLid: 5, lidSlant: -11, brows: -11, browSlant: -13 },
  surprised: { width: -12, corners: -9, lip: 7, jaw: 15, tongue: 7, upperLid: 3, brows: 11, browSlant: 3 },
  viseme_sil: {},
  viseme_PP: { width: -5, corners: -4, lip: -1, jaw: -0.5 },
  viseme_FF: { width: 1, corners: -3, lip: 6, jaw: 2, teeth: 8 },
  viseme_TH: { width: -2, corners: -2, lip: 5, jaw: 11, teeth: 6, tongue: 10 },
  viseme_DD: { width: 1, lip: 4, jaw: 13, teeth: 6, tongue: 6 },
  viseme_kk: { lip: 4, jaw: 17, teeth: 5, tongue: 4 },
  viseme_CH: { width: -9, corners: -5, lip: 8, jaw: 10, teeth: 11 },
  viseme_SS: { width: 6, lip: 4, jaw: 7, teeth: 10 },
  viseme_nn: { width: -1, lip: 3, jaw: 10, teeth: 5, tongue: 6 },
  viseme_RR: { width: -11, corners: -4, lip: 6, jaw: 11, teeth: 5, tongue: 3 },
  viseme_aa: { width: 1, corners: -2, lip: 7, jaw: 31, teeth: 8, tongue: 12 },
  viseme_E: { width: 7, corners: 1, lip: 4, jaw: 20, teeth: 8, tongue: 7 },
  viseme_I: { width: 9, corners: 2, lip: 3, jaw: 13, teeth: 8, tongue: 3 },
  viseme_O: { width: -14, corners: -9, lip: 11, jaw: 22, teeth: 3, tongue: 8 },
  viseme_U: { width: -21, corners: -9, lip: 7, jaw: 10, tongue: 3 },
} as const satisfies Record<string, Expression>
