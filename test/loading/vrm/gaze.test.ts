import { createVRMAnimationClip, VRMLookAtQuaternionProxy } from '@pixiv/three-vrm-animation'
import { AnimationMixer, Euler, Matrix4, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { LookAt, ManualBone, parseModel, type Character } from '../../../src/three/index'
import { corpusTest, readCorpus } from '../../support/corpus'
import { expectNumbers, silenceWarnings } from '../outcome'
import { GltfWriter } from '../write-gltf'
import { AVATARS, both, degreesBetween, faceOf, loadTheirs, rotationOf, spawn, weightsOf } from './both'
import { doll, morph } from './doll'

silenceWarnings()

const range = (inputMaxValue: number, outputScale: number) => ({ inputMaxValue, outputScale })
const oldRange = (xRange: number, yRange: number) => ({ xRange, yRange })

/** three-vrm has the maps for up and down the wrong way round on bones, so they are equal here. */
const BY_BONES = {
  type: 'bone',
  offsetFromHeadBone: [0.01, 0.05, 0.03],
  rangeMapHorizontalInner: range(60, 8),
  rangeMapHorizontalOuter: range(80, 35),
  rangeMapVerticalDown: range(45, 12),
  rangeMapVerticalUp: range(45, 12),
}
const OLD_BY_BONES = {
  lookAtTypeName: 'Bone',
  firstPersonBoneOffset: { x: 0.01, y: 0.05, z: 0.03 },
  lookAtHorizontalInner: oldRange(60, 8),
  lookAtHorizontalOuter: oldRange(80, 35),
  lookAtVerticalDown: oldRange(45, 12),
  lookAtVerticalUp: oldRange(45, 12),
}
const LOOKS = { lookLeft: morph(0), lookRight: morph(1), lookUp: morph(2), lookDown: morph(3) }
const BY_EXPRESSIONS = {
  lookAt: {
    type: 'expression',
    offsetFromHeadBone: [0, 0, 0],
    rangeMapHorizontalOuter: range(60, 1),
    rangeMapVerticalDown: range(30, 2),
    rangeMapVerticalUp: range(45, 0.5),
  },
  expressions: { preset: { ...LOOKS, happy: { overrideLookAt: 'blend' } } },
}
const DOLLS = {
  'bones in 1.0': () => doll(1, { lookAt: BY_BONES }),
  'bones in 0.x': () => doll(0, { firstPerson: OLD_BY_BONES }),
  expressions: () => doll(1, BY_EXPRESSIONS),
}

function expectSameEyes({ character, vrm }: Awaited<ReturnType<typeof both>>) {
  expectNumbers(faceOf(character.object), faceOf(vrm.scene), 3)
  for (const eye of ['leftEye', 'rightEye'] as const) {
    const theirs = vrm.humanoid.getRawBoneNode(eye)
    if (theirs) expect(degreesBetween(rotationOf(character, eye), theirs.quaternion)).toBeLessThan(0.01)
  }
}

async function expectSameLooks(bytes: Uint8Array) {
  const pair = await both(bytes)
  const { stage, character, vrm } = pair
  const head = vrm.humanoid.getRawBoneNode('head')!
  head.quaternion.multiply(new Quaternion().setFromEuler(new Euler(0.1, -0.2, 0.15)))
  new ManualBone(character, { name: 'head', rotation: head.quaternion })
  for (const root of [character.object, vrm.scene]) root.position.set(1, 0, -2)
  vrm.scene.updateMatrixWorld(true)
  const look = new LookAt(character, { maxAngle: 0 })
  const ahead = vrm.meta.metaVersion === '0' ? -1 : 1
  for (const [x, y, z] of [
    [0, 0, 3],
    [0.3, 0.1, 3],
    [-0.2, -0.15, 2],
    [2, 1, 1],
    [-2, -1.5, 0.3],
    [0.1, 3, 1],
  ]) {
    look.target = new Vector3(x, y, z * ahead).add(head.getWorldPosition(new Vector3()))
    stage.animate(0)
    vrm.lookAt?.lookAt(look.target as Vector3)
    vrm.lookAt?.update(0)
    vrm.expressionManager?.update()
    // A file with no lookAt leaves its eyes to the look's own limits.
    if (vrm.lookAt) expectSameEyes(pair)
    else expectNumbers(faceOf(character.object), faceOf(vrm.scene))
  }
}

async function expectSameTrack(bytes: Uint8Array, animation: Uint8Array) {
  const pair = await both(bytes)
  const { stage, character, vrm } = pair
  if (vrm.lookAt) vrm.scene.add(Object.assign(new VRMLookAtQuaternionProxy(vrm.lookAt), { name: 'gaze' }))
  const mixer = new AnimationMixer(vrm.scene)
  mixer
    .clipAction(createVRMAnimationClip((await loadTheirs(animation, false)).userData.vrmAnimations[0], vrm))
    .play()
  character.play((await parseModel(animation)).clips[0])
  for (let time = 0.1; time < 3; time += 0.3) {
    stage.animate(time)
    mixer.setTime(time)
    vrm.update(0)
    expectSameEyes(pair)
  }
}

/** A .vrma that looks from the lower right to the upper left in 3 seconds. */
function glance() {
  const file = new GltfWriter()
  file.json.nodes = [{ name: 'Sight' }]
  file.json.extensionsUsed = ['VRMC_vrm_animation']
  file.json.extensions = { VRMC_vrm_animation: { specVersion: '1.0', lookAt: { node: 0 } } }
  const keys = [-1, 1].flatMap((s) =>
    new Quaternion().setFromEuler(new Euler(-0.5 * s, 0.9 * s, 0, 'YXZ')).toArray(),
  )
  return file.animate({ node: 0, path: 'rotation' }, file.accessor(keys, 'VEC4'), { times: [0, 3] }).glb()
}

test.each(Object.entries(DOLLS))('a look and a gaze track by %s are as in three-vrm', async (_, make) => {
  await expectSameLooks(make().glb())
  await expectSameTrack(make().glb(), glance())
})

corpusTest.each(AVATARS)("a look and a .vrma's gaze on %s are as in three-vrm", async (path) => {
  await expectSameLooks(readCorpus(path))
  await expectSameTrack(readCorpus(path), readCorpus('vrm/test.vrma'))
})

/** How far the left eye is turned from rest, in degrees, by a look that holds the head still. */
async function eyeTurn(lookAt: object, target: number[], options = {}) {
  const { character } = await spawn(doll(1, { lookAt: { offsetFromHeadBone: [0, 0, 0], ...lookAt } }).glb())
  const rest = rotationOf(character, 'leftEye')
  new LookAt(character, { target, maxAngle: 0, ...options })
  return degreesBetween(rotationOf(character, 'leftEye'), rest)
}

test('the eyes go up and down by the maps that the specification names, and not at all by a range of 0', async () => {
  const maps = { rangeMapVerticalUp: range(90, 10), rangeMapVerticalDown: range(90, 30) }
  expect(await eyeTurn(maps, [0, 2.5, 1])).toBeCloseTo(5, 3)
  expect(await eyeTurn(maps, [0, 0.5, 1])).toBeCloseTo(15, 3)
  expect(await eyeTurn({ rangeMapHorizontalOuter: range(90, 0) }, [1, 1.5, 1])).toBeCloseTo(0, 3)
  expect(await eyeTurn({ rangeMapHorizontalOuter: range(0, 20) }, [1, 1.5, 1])).toBeCloseTo(20, 3)
})

test("a look's weight, limit and list of eyes still count", async () => {
  const wide = { rangeMapHorizontalOuter: range(45, 40) }
  expect(await eyeTurn(wide, [1, 1.5, 1])).toBeCloseTo(40, 3)
  expect(await eyeTurn(wide, [1, 1.5, 1], { weight: 0.25 })).toBeCloseTo(10, 3)
  expect(await eyeTurn(wide, [1, 1.5, 1], { maxEyeAngle: Math.PI / 12 })).toBeCloseTo(15, 3)
  expect(await eyeTurn(wide, [1, 1.5, 1], { eyes: [] })).toBeCloseTo(0, 3)
  expect(await eyeTurn(wide, [0.001, 1.5, -1])).toBeCloseTo(0, 2)
})

test('a gaze by expressions takes what the head leaves, can be overridden, and goes with its look', async () => {
  const { stage, character } = await spawn(doll(1, BY_EXPRESSIONS).glb())
  const look = new LookAt(character, { target: [1, 1.5, 1], maxAngle: Math.PI / 12, spread: {} })
  stage.animate(0)
  expectNumbers(weightsOf(character).slice(0, 4), [(45 - 15) / 60, 0, 0, 0])
  character.blendPoses({ happy: 0.5 })
  stage.animate(1)
  stage.animate(2)
  expectNumbers(weightsOf(character).slice(0, 4), [0.25, 0, 0, 0])
  look.dispose()
  stage.animate(3)
  expectNumbers(weightsOf(character).slice(0, 4), [0, 0, 0, 0])
})

test('a 0.x model that was turned stands, looks and is animated as a 1.0 model is', async () => {
  const turned = await spawn(DOLLS['bones in 0.x']().glb(), { vrm: { faceForward: true } })
  const modern = await spawn(DOLLS['bones in 1.0']().glb(), { vrm: { faceForward: true } })
  const source = doll(1).animate({ node: 0, path: 'translation' }, 0)
  source.json.animations[0].samplers[0].output = source.accessor([0, 1, 0, 0.5, 1, 2], 'VEC3')
  const [clip] = (await parseModel(source.glb())).clips
  const placeOf = (character: Character, bone: string) => [
    ...new Vector3().setFromMatrixPosition(character.boneMatrix(bone, new Matrix4())),
  ]
  const expectAlike = () => {
    for (const bone of ['leftHand', 'leftEye', 'rightFoot'])
      expectNumbers(placeOf(turned.character, bone), placeOf(modern.character, bone), 3)
  }
  expectAlike()
  expectNumbers(turned.character.vertexPositions()[0].slice(0, 3), [0.1, 1, 0])
  for (const { stage, character } of [turned, modern]) {
    character.play(clip)
    new LookAt(character, { target: [2, 1.5, 3] })
    stage.animate(0.5)
  }
  expectAlike()
  expectNumbers(placeOf(turned.character, 'hips'), [0.25, 1, 1], 3)
})
