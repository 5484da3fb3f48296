import { afterEach, expect, test, vi } from 'vitest'
import { blinkClip } from '../../../src/core/face/blink'
import { moodPoses } from '../../../src/core/face/moods'
import { Speech } from '../../../src/core/face/speech'
import { setLogger } from '../../../src/core/logger'
import { corpusTest } from '../../support/corpus'
import { influencesAt, morphNames, OCULUS, oneASecond } from './faces'

const ALL_SOUNDS = 'PP FF TH DD kk CH SS nn RR aa E I O U'
const say = (sound, names, shapes?) => influencesAt(new Speech(oneASecond(sound)).toClip(names, shapes), 0.5)
const moved = (clip) => clip.channels.map(({ property }) => property.slice('pose.'.length))

afterEach(() => setLogger())

test('visemes are preferred to ARKit shapes', () => {
  expect(say('O', ['jawOpen', 'mouthFunnel', ...OCULUS])).toEqual({ viseme_O: 1 })
})

test.each([
  ['mouthSmileLeft', 'mouthSmileRight'],
  ['mouthSmile_L', 'mouthSmile_R'],
  ['MouthSmile.L', 'MouthSmile.R'],
  ['blendShape1.mouth_smile_left', 'blendShape1.mouth_smile_right'],
])('ARKit shapes spelt like %s move on both sides alike', (left, right) => {
  const names = ['jawOpen', 'mouthPucker', left, right]
  for (const influences of [say('IY', names), moodPoses(names).happy.morphs]) {
    expect(influences[left]).toBeGreaterThan(0)
    expect(influences[right]).toBe(influences[left])
  }
})

test('an ARKit jaw is shut for "p" and opens wider for more open vowels', () => {
  const [p, i, e, a] = ['P', 'IY', 'EH', 'AA'].map(
    (sound) => say(sound, ['jawOpen', 'mouthPucker']).jawOpen ?? 0,
  )
  expect([p === 0, p < i, i < e, e < a]).toEqual([true, true, true, true])
})

test.each(['aa ih ou ee oh', 'A I U E O'])(
  'the five vowels %s are used, in part for consonants',
  (vowels) => {
    const names = vowels.split(' ')
    expect(['AA', 'IY', 'UW', 'EH', 'AO'].map((sound) => say(sound, names))).toEqual(
      names.map((name) => ({ [name]: 1 })),
    )
    expect(Object.keys(say('S', names))).toEqual([names[1]])
    expect(say('M', names)).toEqual({})
  },
)

test("shapes named after Rhubarb's letters are not taken for vowels", () => {
  expect([say('AA', [...'ABCDEF']), say('M', [...'ABCDEF'])]).toEqual([{ D: 1 }, { A: 1 }])
})

test('a model with only a jaw speaks with it, and warns', () => {
  const logger = vi.fn()
  setLogger(logger)
  expect(say('AA', ['mouthOpen'])).toEqual({ mouthOpen: 1 })
  expect(logger).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/no mouth shape.*"mouthOpen"/))
})

test("the user's own map is keyed by viseme or by Rhubarb's letter", () => {
  const names = ['Open', 'Round', '__proto__']
  const shapes = { aa: 'Open', O: { Open: 0.5, Round: 1 }, PP: '__proto__' }
  expect([say('AO', names, shapes), say('S', names, shapes)]).toEqual([{ Open: 0.5, Round: 1 }, {}])
  expect(Object.entries(say('M', names, shapes))).toEqual([['__proto__', 1]])
  expect(say('AO', names, { D: 'Open', E: 'Round' })).toEqual({ Round: 1 })
})

test('a model without the shapes is refused, with those that it has', () => {
  expect(() => say('aa', ['Angry', 'Sad'])).toThrow(/no shapes for speech.*viseme_aa.*It has: Angry, Sad/)
  expect(() => say('aa', [])).toThrow(/no morph targets/)
  expect(() => say('aa', ['Open'], { aa: 'open' })).toThrow(/no pose "open". Did you mean "Open"/)
  expect(() => say('aa', ['Open'], { ahh: 'Open' })).toThrow(/"ahh".*not a viseme/)
  expect(() => say('aa', ['Open'], { aa: { Open: NaN } })).toThrow(/"Open".*NaN/)
  expect(() => say('aa', ['Open'], {})).toThrow(/empty/)
  expect(() => moodPoses(['Open'])).toThrow(/no shapes for moods.*It has: Open/)
})

corpusTest.each([
  ['gltf/brunette-t.glb', ['eyeBlinkLeft', 'eyeBlinkRight']],
  ['gltf/facecap.glb', ['eyeBlink_L', 'eyeBlink_R']],
  ['vrm/cool_loops.vrm', ['blendShape16.vrc_blink']],
])('%s has a mouth of its own for each sound, and blinks', (path, lids) => {
  const names = morphNames(path)
  const mouths = ALL_SOUNDS.split(' ').map((sound) => say(sound, names))
  expect(new Set(mouths.map((mouth) => JSON.stringify(mouth))).size).toBe(14)
  expect(names).toEqual(expect.arrayContaining(mouths.flatMap(Object.keys)))
  expect(moved(blinkClip(names))).toEqual(lids)
})

corpusTest('two real ARKit faces get the same moods under their own spellings', () => {
  const [long, short] = ['gltf/brunette-t.glb', 'gltf/facecap.glb'].map((path) =>
    JSON.stringify(moodPoses(morphNames(path))),
  )
  expect(long).toContain('mouthSmileLeft')
  expect(short).toBe(long.replaceAll('Left', '_L').replaceAll('Right', '_R'))
})
