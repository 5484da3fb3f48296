import type { MToonMaterial } from '@pixiv/three-vrm'
import fc from 'fast-check'
import { MeshBasicMaterial, type MeshStandardMaterial } from 'three'
import { expect, test } from 'vitest'
import { blinkClip } from '../../../src/three/index'
import { corpusTest, readCorpus } from '../../support/corpus'
import { expectNumbers, silenceWarnings } from '../outcome'
import { AVATARS, both, faceOf, meshesOf, spawn, weightsOf } from './both'
import { doll, morph, shade } from './doll'

silenceWarnings()

const PRESETS = 'happy angry sad relaxed surprised neutral aa ih ou ee oh blink blinkLeft blinkRight'.split(
  ' ',
)
const weight = fc.oneof(
  fc.constantFrom(0, 0, 0.5, 1),
  fc.double({ min: -0.5, max: 1.5, noNaN: true }).map((n) => +n.toFixed(3)),
)

async function expectAgreement(bytes: Uint8Array, numRuns: number) {
  const { stage, character, vrm } = await both(bytes)
  const blend = character.blendPoses(Object.fromEntries(PRESETS.map((name) => [name, 0])))
  const property = fc.property(fc.tuple(...PRESETS.map(() => weight)), (weights) => {
    PRESETS.forEach((name, i) => {
      blend.set({ [name]: weights[i] })
      vrm.expressionManager?.setValue(name, weights[i])
    })
    vrm.expressionManager?.update()
    stage.animate(0)
    expectNumbers(faceOf(character.object), faceOf(vrm.scene))
  })
  fc.assert(property, { seed: 1, numRuns })
}

corpusTest.each(AVATARS)('any mix of the presets shows on %s as in three-vrm', (path) =>
  expectAgreement(readCorpus(path), 25),
)

test('any overrides and binary flags work as in three-vrm', async () => {
  const rule = fc.constantFrom('none', 'none', 'block', 'blend')
  const rules = fc.record({ isBinary: fc.boolean(), overrideBlink: rule, overrideMouth: rule })
  const names = ['happy', 'sad', 'blink', 'blinkLeft', 'aa', 'oh']
  for (const each of fc.sample(fc.tuple(...names.map(() => rules)), { seed: 2, numRuns: 12 })) {
    const preset = Object.fromEntries(names.map((name, i) => [name, { ...morph(i % 5, 0.8), ...each[i] }]))
    await expectAgreement(doll(1, { expressions: { preset } }).glb(), 20)
  }
})

const FACE = {
  expressions: {
    preset: {
      blink: morph(0),
      happy: { ...morph(1), overrideBlink: 'blend' },
      angry: { materialColorBinds: [{ material: 0, type: 'color', targetValue: [1, 0, 0, 0.5] }] },
    },
  },
}

test('the rules hold for the sum of all that drives an expression, and not for a morph target', async () => {
  const { stage, character } = await spawn(doll(1, FACE).glb())
  character.blendPoses({ blink: 1 })
  const keys = character.addTrack({ property: 'pose.blink', sequence: { times: [0], values: [1] } })
  stage.animate(0)
  expect(weightsOf(character)[0]).toBe(1)
  const smile = character.blendPoses({ happy: 0.25, m0: 0.5 })
  stage.animate(1)
  expectNumbers(weightsOf(character).slice(0, 2), [0.75 + 0.5, 0.25])
  smile.remove()
  keys.remove()
  stage.animate(2)
  expectNumbers(weightsOf(character).slice(0, 2), [1, 0])
})

test('an expression adds to a weight that the program set, and leaves it when it goes', async () => {
  const { stage, character } = await spawn(doll(1, FACE).glb())
  const blend = character.blendPoses({ blink: 0.5 })
  stage.animate(0)
  weightsOf(character)[0] = 0.125
  stage.animate(1)
  stage.animate(2)
  expect(weightsOf(character)[0]).toBe(0.625)
  blend.remove()
  expect(weightsOf(character)[0]).toBe(0.125)
})

test("both of a 0.x preset's names drive one expression, and so does a name of the program's", async () => {
  const blendShapeGroups = [{ name: 'Glad', presetName: 'joy', binds: [{ mesh: 0, index: 2, weight: 50 }] }]
  const { model, stage, character } = await spawn(doll(0, { blendShapeMaster: { blendShapeGroups } }).glb())
  character.blendPoses({ Glad: 0.6, happy: 0.6, mine: 0.6 }, { poses: { mine: model.poses.happy } })
  stage.animate(0)
  expect(weightsOf(character)[2]).toBe(0.5)
})

test("a colour is one character's own, and follows a new material", async () => {
  const { model, stage, character } = await spawn(doll(1, FACE).glb())
  const other = stage.spawn(model)
  character.blendPoses({ angry: 0.5 })
  stage.animate(0)
  expectNumbers(faceOf(character.object).slice(-4), [1, 0.5, 0.5, 0.75])
  expectNumbers(faceOf(other.object).slice(-4), [1, 1, 1, 1])
  const mine = new MeshBasicMaterial({ color: 'blue' })
  meshesOf(character.object)[0].material = mine
  stage.animate(1)
  expectNumbers([...mine.color], [0.5, 0, 0.5])
  character.dispose()
  expectNumbers([...mine.color], [0, 0, 1])
})

test("MToon's colours and textures change, on the outline too, and on one character alone", async () => {
  const types = ['shadeColor', 'matcapColor', 'rimColor', 'outlineColor', 'emissionColor']
  const happy = {
    materialColorBinds: types.map((type) => ({ material: 0, type, targetValue: [0.25, 0.5, 0.75, 1] })),
    textureTransformBinds: [{ material: 0, offset: [0.5, 0] }],
  }
  const settings = {
    outlineWidthMode: 'worldCoordinates',
    outlineWidthFactor: 0.01,
    shadeMultiplyTexture: { index: 0 },
  }
  const file = shade(doll(1, { expressions: { preset: { happy } } }), settings)
  file.json.textures = [{}]
  const { model, stage, character } = await spawn(file.glb())
  character.blendPoses({ happy: 1 })
  stage.animate(0)
  const materials = meshesOf(character.object)[0].material as MToonMaterial[]
  expect(materials.map(({ isOutline }) => isOutline)).toEqual([false, true])
  for (const each of materials) {
    const { shadeColorFactor, matcapFactor, parametricRimColorFactor, outlineColorFactor, emissive } = each
    for (const colour of [
      shadeColorFactor,
      matcapFactor,
      parametricRimColorFactor,
      outlineColorFactor,
      emissive,
    ])
      expectNumbers([...colour], [0.25, 0.5, 0.75])
    expect(each.shadeMultiplyTexture!.offset.x).toBe(0.5)
  }
  expect((meshesOf(model.scene)[0].material as MToonMaterial[])[0].shadeMultiplyTexture!.offset.x).toBe(0)
})

test("each of a crowd's instances has its own weights under the rules, and they share a colour", async () => {
  const { model, stage } = await spawn(doll(1, FACE).glb())
  const crowd = stage.spawnCrowd(model, 3)
  crowd.blendPoses({ blink: Float32Array.of(0, 0.5, 3), happy: Float32Array.of(0, 0, 0.75), angry: 1 })
  stage.animate(0)
  const [mesh] = meshesOf(crowd.object)
  const { position } = mesh.geometry.clone().attributes
  const depths = [0, 1, 2].map((instance) => position.getZ(6 * instance) - crowd.matrices[16 * instance + 14])
  expectNumbers(depths, [0, 0.5, 0.25 + 0.75])
  expectNumbers([...(mesh.material as MeshStandardMaterial).color], [1, 0, 0])
})

test('a preset that the file leaves out does nothing, and any other name still throws', async () => {
  const { model, stage, character } = await spawn(doll(1).glb())
  const before = faceOf(character.object)
  character.blendPoses(Object.fromEntries(PRESETS.map((name) => [name, 1])))
  character.play(blinkClip(model.poseNames))
  stage.animate(0)
  expect(faceOf(character.object)).toEqual(before)
  expect(() => character.blendPoses({ hapy: 1 })).toThrow(/no pose "hapy".*"happy"/)
})

test('a missing preset hides no morph target that would serve', async () => {
  const file = doll(1)
  file.json.meshes[0].extras.targetNames = ['happy', 'eyeBlinkLeft', 'eyeBlinkRight', 'jawOpen', ...'wxyz']
  const { model, stage, character } = await spawn(file.glb())
  const lids = blinkClip(model.poseNames).channels.map(({ property }) => property)
  expect(lids).toEqual(['pose.eyeBlinkLeft', 'pose.eyeBlinkRight'])
  expect(model.poseNames).not.toContain('aa')
  character.blendPoses({ happy: 0.5, blink: 1, aa: 1 })
  stage.animate(0)
  expect(weightsOf(character).slice(0, 4)).toEqual([0.5, 0, 0, 0])
})
