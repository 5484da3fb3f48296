import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { mannequin } from 'react-three-sinew/mannequin'
import { LipSync, moodPoses, Speech } from 'react-three-sinew/three'
import { morphWeights } from '../../src/testing/readers'
import { open, spawn } from '../live/posing'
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
