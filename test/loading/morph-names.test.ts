import { AnimationClip, NumberKeyframeTrack } from 'three'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { setLogger } from '../../src/core/logger'
import { morphWeights } from '../../src/testing/readers'
import { Stage, toModel, type Model } from '../../src/three/index'
import { parseModel } from '../../src/three/loading/parse-model'
import { GltfWriter } from './write-gltf'

let warnings: string[]
beforeEach(() => {
  warnings = []
  setLogger((message) => warnings.push(message))
})
afterEach(() => setLogger())

/** A triangle with these morph targets, or with that many unnamed ones. */
function face(targets: string[] | number) {
  const file = new GltfWriter()
  const named = typeof targets !== 'number'
  file.primitive.targets = Array.from({ length: named ? targets.length : targets }, () => ({ POSITION: 0 }))
  if (named) file.json.meshes[0].extras = { targetNames: targets }
  return file
}

/** Halfway through its clip, the first target is at 0.5 and the second at 0.25. */
function acting(targets: string[] | number = ['smile', 'blink']) {
  const file = face(targets)
  return parseModel(file.animate({ node: 0, path: 'weights' }, file.accessor([0, 0, 1, 0.5])).glb())
}

async function halfway({ clips }: Pick<Model, 'clips'>, targets: string[] | number) {
  const stage = new Stage()
  const character = stage.spawn(await parseModel(face(targets).glb()))
  character.play(clips[0])
  stage.animate(0.5)
  return morphWeights(character)
}

test('weights go to the targets of the same names, in whatever order a mesh has them', async () => {
  expect(await halfway(await acting(), ['blink', 'jaw.open', 'smile'])).toEqual({
    smile: 0.5,
    blink: 0.25,
    'jaw.open': 0,
  })
  expect(warnings).toEqual([])
})

test('a copy of the clip binds by name too', async () => {
  const clips = [(await acting()).clips[0].with({ name: 'copy' })]
  expect(await halfway({ clips }, ['blink', 'smile'])).toEqual({ smile: 0.5, blink: 0.25 })
})

test('a target that the mesh lacks moves no other, and is named in a warning', async () => {
  expect(await halfway(await acting(), ['frown', 'smile'])).toEqual({ frown: 0, smile: 0.5 })
  expect(warnings).toEqual([expect.stringMatching(/"Triangle" lacks: blink/)])
})

test('where either mesh has no names, weights go by index', async () => {
  expect(await halfway(await acting(), 2)).toEqual({ 0: 0.5, 1: 0.25 })
  expect(await halfway(await acting(2), ['blink', 'smile'])).toEqual({ blink: 0.5, smile: 0.25 })
})

test('cubic keys keep their tangents', async () => {
  const file = face(['smile', 'blink'])
  // Halfway along a Hermite curve: the mean of the keys, plus an eighth of the tangents' difference.
  const keys = file.accessor([0, 0, 0, 0, 2, 0, 0, 1, 1, 0.5, 0, 0])
  file.animate({ node: 0, path: 'weights' }, keys, { interpolation: 'CUBICSPLINE' })
  expect(await halfway(await parseModel(file.glb()), ['blink', 'smile'])).toEqual({
    smile: 0.75,
    blink: 0.125,
  })
})

test("a pointer to one weight, and a track of three's on one, follow its name", async () => {
  const file = face(['smile', 'blink'])
  const pointed = await parseModel(file.animate('/nodes/0/weights/0', file.accessor([0, 1])).glb())
  const track = new NumberKeyframeTrack('Triangle.morphTargetInfluences[0]', [0, 1], [0, 1])
  const converted = toModel({ scene: pointed.scene, animations: [new AnimationClip('smile', 1, [track])] })
  for (const source of [pointed, converted]) {
    expect(await halfway(source, ['blink', 'smile'])).toEqual({ smile: 0.5, blink: 0 })
    expect(await halfway(source, ['blink', 'frown'])).toEqual({ blink: 0, frown: 0 })
  }
})

test('a frame of the clip, used as a pose, binds by name', async () => {
  const stage = new Stage()
  const character = stage.spawn(await parseModel(face(['blink', 'smile']).glb()))
  character.blendPoses({ happy: 1 }, { poses: { happy: { clip: (await acting()).clips[0], time: 0.5 } } })
  stage.animate(0)
  expect(morphWeights(character)).toEqual({ smile: 0.5, blink: 0.25 })
})
