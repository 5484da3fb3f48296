import { ShapeNames } from '../../../core/face/shape-names'
import { BLINKS, PRESETS, VOWELS, type Expression } from '../../vrm/expression'

const LIDS = ['blink', 'eyeBlink', 'eyesClosed', 'vrc_blink']
const MOUTHS = [
  'aa',
  'a',
  'mouthOpen',
  'jawOpen',
  'viseme_aa',
  'viseme_a',
  'vrc_v_aa',
  'vrc_v_a',
  'v_aa',
  'v_a',
]

/**
 * An empty expression for each preset that a file leaves out, so that one scene serves any avatar. `names` are its
 * expressions and morph targets. Blinks and speech look for presets first, so where other shapes would serve them
 * the empty ones are not `listed`.
 */
export function missingPresets(names: readonly string[]): { expression: Expression; listed: boolean }[] {
  const shapes = new ShapeNames(names)
  const served: string[] = [
    ...(shapes.find(...LIDS).length > 0 ? BLINKS : []),
    ...(shapes.find(...MOUTHS).length > 0 ? VOWELS : []),
  ]
  return PRESETS.filter((name) => !names.includes(name)).map((name) => ({
    expression: { names: [name], pose: { morphs: [] }, isBinary: false, overrides: ['none', 'none', 'none'] },
    listed: !served.includes(name),
  }))
}
