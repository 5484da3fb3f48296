import { expect, test } from 'vitest'
import { blinkClip, kernelInfo, Layer, moodPoses, Speech } from 'react-three-sinew/three'
import { morphWeights } from '../../src/testing/readers'
import { localOf } from '../core/bones'
import { expectClose, expectRefusal, expectSameTurn, turn } from '../support/close'
import { boneScene, slide, slideClip, xOf } from '../support/one-bone'
import { clipOf, firstVertex, keyed, spawn, triangle } from './scenes'
import { ARKIT, faceWith, VISEMES } from './faces'

const head = () =>
  boneScene().add(
    triangle('face', { smile: [1, 0, 0], open: [0, 1, 0] }),
    triangle('teeth', { open: [0, 0, 1] }),
  )

test('a name reaches every mesh that has it, and influences add up beyond 1', () => {
  const { stage, character } = spawn(head())
  const open = { current: 0.75 }
  const blend = character.blendPoses({ open, smile: -0.5 })
  character.blendPoses({ open: () => 0.5 })
  expect([firstVertex(character, 1), firstVertex(character, 2)]).toEqual([
    [-0.5, 1.25, 0],
    [0, 0, 1.25],
  ])
  open.current = 0
  stage.animate(1)
  expect(morphWeights(character)).toEqual({ smile: -0.5, open: 0.5 })
  blend.remove()
  expect(morphWeights(character)).toEqual({ smile: 0, open: 0.5 })
})

test('a pose of morphs and bone offsets is added over the clip, and does not pile up', () => {
  const { stage, character } = spawn(head())
  const bone = { position: [2, 0, 0], quaternion: turn('z', 90), scale: [3, 3, 3] }
  const poses = { laugh: { morphs: { smile: 1, open: 0.5 }, bones: { bone } } }
  character.play(slideClip([10]))
  const blend = character.blendPoses({ laugh: 0.5 }, { poses })
  for (const time of [0, 1, 2]) stage.animate(time)
  expect(morphWeights(character)).toEqual({ smile: 0.5, open: 0.25 })
  expectClose([xOf(character), ...localOf(character).scale], [11, 2, 2, 2])
  expectSameTurn(localOf(character).quaternion, turn('z', 45))
  blend.set({ laugh: 0 })
  expect(xOf(character)).toBe(10)
})

test("a pose may be a clip's frame, with its bones and its morphs", () => {
  const { character } = spawn(head())
  const clip = clipOf(slide('bone', [0, 8]), keyed('face', 'morphWeights', [0, 0, 1, 0.5], [0, 1]))
  character.play(slideClip([10]))
  character.blendPoses({ midway: 0.5 }, { poses: { midway: { clip, time: 0.5 } } })
  expect([xOf(character), morphWeights(character)]).toEqual([12, { smile: 0.25, open: 0.125 }])
})

test("static and keyframed influences add to a clip's own morph weights", () => {
  const { stage, character } = spawn(head())
  character.play(clipOf(keyed('face', 'morphWeights', [0.125, 0])))
  character.blendPoses({ smile: 0.25 })
  character.addTrack({ property: 'pose.smile', sequence: { times: [0, 1], values: [0, 1] } })
  stage.animate(0.5)
  expect(morphWeights(character).smile).toBe(0.875)
})

test('a pose that names what the model lacks is refused, and holds no memory', () => {
  const bytes = kernelInfo().bytesInUse
  const { character } = spawn(head())
  const poses = { nod: { bones: { bone: {} } }, wag: { bones: { tail: {} } }, grin: { morphs: { smiel: 1 } } }
  expectRefusal(() => character.blendPoses({ Smile: 1 }), 'unknown-pose', /Did you mean "smile"/)
  expectRefusal(() => character.blendPoses({ nod: 1, wag: 1 }, { poses }), 'unknown-bone', /"tail"/)
  expectRefusal(() => character.blendPoses({ grin: 1 }, { poses }), 'unknown-pose', /"smiel"/)
  expectRefusal(() => character.blendPoses({ smile: NaN }), 'invalid-value', /"smile" is NaN/)
  expect(character.tracks).toEqual([])
  character.dispose()
  expect(kernelInfo().bytesInUse).toBe(bytes)
})

test('speech is spoken once, can be appended to while it plays, and eases shut when it is cut off', () => {
  const { stage, character } = spawn(faceWith(VISEMES))
  const speech = new Speech()
  character.play(speech.toClip(character.model.poseNames))
  const at = (time) => (stage.animate(time), morphWeights(character))
  expect(at(0.2).viseme_aa).toBe(0)
  speech.append([{ value: 'aa', start: 1, end: 2 }])
  expect(stage.animate(0.2)).toBeGreaterThan(0.5)
  expect([at(1.5).viseme_aa, at(3.5).viseme_aa]).toEqual([1, 0])
  speech.append([{ value: 'PP', start: 0, end: 2 }], 4)
  expect(at(5).viseme_PP).toBe(1)
  speech.cut(5)
  expect([at(5).viseme_PP, at(5.125).viseme_PP]).toEqual([1, 0])
})

test('a mood and a blink lie over speech, and the same time gives the same face', () => {
  const { stage, character } = spawn(faceWith([...VISEMES, ...ARKIT]))
  const { poseNames } = character.model
  const poses = moodPoses(poseNames)
  character.play(new Speech([{ value: 'aa', start: 0, end: 20 }], { unit: 'seconds' }).toClip(poseNames))
  character.play(blinkClip(poseNames, { seed: 3 }), { layer: new Layer() })
  character.blendPoses({ happy: 0.5 }, { poses })
  const times = Array.from({ length: 400 }, (_, i) => 1 + i / 40)
  const faces = (list) => list.map((time) => (stage.animate(time), morphWeights(character)))
  const forwards = faces(times)
  expect(Math.max(...forwards.map((face) => face.eyeBlinkLeft))).toBeGreaterThan(0.9)
  expect(forwards.filter((face) => face.eyeBlinkLeft === 0).length).toBeGreaterThan(300)
  expect(forwards.every((face) => face.viseme_aa === 1)).toBe(true)
  expect(forwards[0].mouthSmileLeft).toBe(0.5 * poses.happy.morphs.mouthSmileLeft)
  expect(faces(times.toReversed())).toEqual(forwards.toReversed())
})
