import { findLids } from '../../../core/face/blink'
import { findOpenMouth } from '../../../core/face/mouth-shapes'
import { ShapeNames } from '../../../core/face/shape-names'
import { BLINKS, PRESETS, VOWELS, type Expression } from '../../vrm/expression'

/**
 * An empty expression for each preset that a file leaves out, so that one scene serves any avatar. `names` are its
 * expressions and morph targets. Blinks and speech look for presets first, so where other shapes would serve them
 * the empty ones are not `listed`.
 */
export function missingPresets(names: readonly string[]): { expression: Expression; listed: boolean }[] {
  const shapes = new ShapeNames(names)
  const served = [...(findLids(shapes).length > 0 ? BLINKS : []), ...(findOpenMouth(shapes) ? VOWELS : [])]
  return PRESETS.filter((name) => !names.includes(name)).map((name) => ({
    expression: { names: [name], pose: { morphs: [] }, isBinary: false, overrides: ['none', 'none', 'none'] },
    listed: !served.includes(name),
  }))
}
