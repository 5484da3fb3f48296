import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { mannequin } from 'react-three-sinew/mannequin'
import { LipSync, moodPoses, Speech } from 'react-three-sinew/three'
import { morphWeights } from '../../src/testing/readers'
import { open, spawn } from '../live/posing'
import { spawn as spawnVrm, weightsOf } from '../loading/vrm/both'
import { doll, morph } from '../loading/vrm/doll'
import { expectRefusal } from '../support/close'
import { corpusTest } from '../support/corpus'

const cues = [
  { value: 'P', start: 1, end: 2 },
  { value: 'AA', start: 2.2, end: 3 },
]

/** Every vertex of a face with some poses, while it says a "p" or in silence. */
function faceOf(model, weights, options?) {
  const { hero, after } = spawn(model)
  if (options) new LipSync(hero, { cues, ...options })
  hero.blendPoses(weights, { poses: options?.poses })
  after(1.5)
  return hero
    .vertexPositions()
    .flatMap((numbers) =>
      Array.from({ length: numbers.length / 3 }, (_, i) => new Vector3().fromArray(numbers, 3 * i)),
    )
}

/** Compares a "p" in a mood with a plain "p" on the lips, and with the mood alone on the rest of the face. */
function measureOverride(model, mood, vowel) {
  const [rest, opened, moody] = [{}, { [vowel]: 1 }, { [mood]: 1 }].map((weights) => faceOf(model, weights))
  const plain = faceOf(model, {}, {})
  const [added, overridden] = [false, true].map((overrideMood) =>
    faceOf(model, { [mood]: 1 }, { overrideMood }),
  )
  const moved = rest.map((vertex, i) => vertex.distanceTo(opened[i]))
  const most = moved.reduce((a, b) => Math.max(a, b))
  const gap = (a, b, isCounted) =>
    Math.sqrt(
      a.reduce((sum, vertex, i) => sum + (isCounted(moved[i]) ? vertex.distanceToSquared(b[i]) : 0), 0),
    )
  const [onLips, elsewhere] = [(each) => each > most / 4, (each) => each === 0]
  return {
    lipsLeft: gap(overridden, plain, onLips) / gap(added, plain, onLips),
    moodLost: gap(overridden, moody, elsewhere) / gap(rest, moody, elsewhere),
  }
}

test('the lips shut for a "p" in a mood that is one morph target, and its brows stay up', () => {
  const { lipsLeft, moodLost } = measureOverride(mannequin(), 'surprised', 'viseme_aa')
  expect(lipsLeft).toBeLessThan(0.05)
  expect(moodLost).toBeLessThan(0.05)
})

corpusTest("speech takes the mouth from ARKit's moods, through its pauses, and gives it back", async () => {
  const model = await open('gltf/brunette-t.glb')
  const { hero, after } = spawn(model)
  const poses = moodPoses(model.poseNames)
  new LipSync(hero, { cues, overrideMood: true })
  const blend = hero.blendPoses({ surprised: 1 }, { poses })
  const at = (seconds) => {
    after(seconds)
    const { jawOpen, browInnerUp, viseme_PP } = morphWeights(hero)
    return [jawOpen, browInnerUp, viseme_PP].map((weight) => Math.round(weight * 100) / 100 + 0)
  }
  const { jawOpen, browInnerUp } = poses.surprised.morphs
  expect([at(0.5), at(1), at(0.6)]).toEqual([
    [jawOpen, browInnerUp, 0],
    [0, browInnerUp, 1],
    [0, browInnerUp, 0],
  ])
  blend.set({ surprised: 0.5 })
  expect([at(0.5), at(1)]).toEqual([
    [0, browInnerUp / 2, 0],
    [jawOpen / 2, browInnerUp / 2, 0],
  ])
})

test("a speech's own clip eases shut when it is cut off, and a seek shows it as it is", () => {
  const { stage, hero, after } = spawn(mannequin())
  const speech = new Speech(cues)
  hero.play(speech.toClip(hero.model.poseNames))
  after(2.5)
  speech.cut(2.5)
  expect([after(0.06), morphWeights(hero).viseme_aa]).toEqual([0, expect.closeTo(0.5)])
  expect([stage.seek(2.57), morphWeights(hero).viseme_aa]).toEqual([Infinity, 0])
})

test('the stage may sleep while the audio is paused, once the mouth has come to rest', () => {
  const { hero, after } = spawn(mannequin())
  const audio = { currentTime: 2.5, paused: false }
  const mouth = new LipSync(hero, { cues, audio })
  expect(after(1)).toBe(0)
  audio.paused = true
  expect(after(1)).toBe(Infinity)
  mouth.cues = null
  expect([after(0.05), after(0.1), morphWeights(hero).viseme_aa]).toEqual([0, Infinity, 0])
  mouth.dispose()
  expect([hero.tracks, hero.modifiers]).toEqual([[], []])
})

test('what is not an audio node is refused with the way to make one', () => {
  const { hero, after, warnings } = spawn(mannequin())
  expectRefusal(
    () => new LipSync(hero, { listen: { getTracks() {} } }),
    'invalid-value',
    /createMediaStreamSource/,
  )
  expect(hero.tracks).toEqual([])
  new LipSync(hero, { listen: () => 'microphone' })
  after(1, 3)
  expect(warnings).toEqual([expect.stringMatching(/microphone, and not an AudioNode/)])
})

corpusTest("a VRM's mood is countered with its vowels", async () => {
  const { lipsLeft } = measureOverride(await open('avatars/Godette_vrm_v4.vrm'), 'happy', 'aa')
  expect(lipsLeft).toBeLessThan(0.5)
})

/** The weight of a VRM's first morph target, which is its "aa", while it holds a sound over some moods. */
async function jawOf(preset, moods, value) {
  const vowels = { aa: morph(0), ee: morph(1), ih: morph(2), oh: morph(3), ou: morph(4) }
  const { stage, character } = await spawnVrm(
    doll(1, { expressions: { preset: { ...vowels, ...preset } } }).glb(),
  )
  new LipSync(character, { cues: [{ value, start: 0, end: 2 }], overrideMood: true })
  for (const weights of moods) character.blendPoses(weights)
  stage.animate(1)
  return weightsOf(character)[0]
}

test.each([
  ['binary, and off', { isBinary: true }, [{ happy: 0.3 }]],
  ['binary, and on', { isBinary: true }, [{ happy: 0.7 }]],
  ['binary, and on by a sum', { isBinary: true }, [{ happy: 0.3 }, { happy: 0.3 }]],
  ['clamped to 1', {}, [{ happy: 1 }, { happy: 0.5 }]],
  ['clamped to 0', {}, [{ happy: -0.5 }]],
  ['overriding a vowel', { overrideMouth: 'blend' }, [{ happy: 0.5, aa: 1 }]],
])("the lips shut exactly over a VRM's expression that is %s", async (_, rules, moods) => {
  expect(await jawOf({ happy: { ...morph(0, 0.8), ...rules } }, moods, 'P')).toBeCloseTo(0)
})

test("speech that overrides moods still shows a VRM's binary vowel in full or not at all", async () => {
  // With no shape of their own, "k" is half of "ee", and "r" is 0.6 of "ou".
  const binary = { ...morph(0), isBinary: true }
  expect([await jawOf({ ee: binary }, [], 'K'), await jawOf({ ou: binary }, [], 'R')]).toEqual([0, 1])
})

test("each instance of a crowd keeps its own mood's brows, and loses its mouth", () => {
  const { stage, after } = spawn(mannequin())
  const herd = stage.spawnCrowd(mannequin(), 2, { mode: 'posed' })
  new LipSync(herd, { cues, overrideMood: true })
  herd.blendPoses({ surprised: Float32Array.of(0.25, 1) })
  after(1.5)
  const [weak, strong] = [0, 1].map((instance) => {
    herd.skeleton.evaluate(herd.skeleton.momentOf(instance))
    return morphWeights(herd.skeleton)
  })
  expect([weak.surprised, strong.surprised]).toEqual([0.25, 1])
  expect(Math.abs(strong.viseme_O)).toBeGreaterThan(0.05)
  expect(weak.viseme_O).toBeCloseTo(strong.viseme_O / 4)
})
