import { Matrix4 } from 'three'
import { expect, test } from 'vitest'
import { Stage } from '../../src/three/index'
import { parseModel } from '../../src/three/loading/parse-model'
import type { Model } from '../../src/three/model/model'
import { corpusTest, readCorpus } from '../support/corpus'
import { expectNumbers, silenceWarnings } from './outcome'
import { GltfWriter } from './write-gltf'

silenceWarnings()

const boneOf = ({ rig }: Model, part: string) => rig.names[rig.indexOf(rig.humanoid![part])]

/** A face of two primitives whose two morph targets lift it by 1 and by 10. */
function face(extensions: object) {
  const file = new GltfWriter()
  const lift = (z: number) => ({
    POSITION: file.accessor([0, 0, z, 0, 0, z, 0, 0, z], 'VEC3', { min: [0, 0, z], max: [0, 0, z] }),
  })
  Object.assign(file.primitive, { targets: [lift(1), lift(10)], material: 0 })
  file.json.meshes[0].primitives.push(file.primitive)
  file.json.nodes = [
    { name: 'Pelvis', children: [1, 2, 3] },
    { name: 'Face', mesh: 0 },
    { name: 'Thumb1' },
    { name: 'Thumb2' },
  ]
  Object.assign(file.json, { extensions, materials: [{ name: 'Skin' }] })
  return parseModel(file.glb())
}

/** A .vrma in which one expression goes from 0 to 1 in a second. */
async function expressing(name: string) {
  const file = new GltfWriter()
  file.json.nodes = [{ name: 'Weight' }]
  file.json.extensions = { VRMC_vrm_animation: { expressions: { custom: { [name]: { node: 0 } } } } }
  file.animate({ node: 0, path: 'translation' }, file.accessor([0, 0, 0, 1, 0, 0], 'VEC3'))
  return (await parseModel(file.glb())).clips[0]
}

async function halfway(model: Model, expression: string) {
  const stage = new Stage()
  const character = stage.spawn(model)
  character.play(await expressing(expression))
  stage.animate(0.5)
  return character
}

const heights = async (model: Model, expression: string) =>
  (await halfway(model, expression)).vertexPositions().map((mesh) => mesh[2])

test("a 0.x file gets 1.0's bone names, and its expressions answer to both names", async () => {
  const humanBones = [
    { bone: 'hips', node: 0 },
    { bone: 'leftThumbProximal', node: 2 },
    { bone: 'leftThumbIntermediate', node: 3 },
    { bone: 'jaw', node: -1 },
  ]
  const blendShapeGroups = [
    { name: 'Glad', presetName: 'joy', binds: [{ mesh: 0, index: 1, weight: 40 }] },
    { name: '__proto__', presetName: 'unknown', binds: [{ mesh: 0, index: 0, weight: 100 }] },
  ]
  const model = await face({ VRM: { humanoid: { humanBones }, blendShapeMaster: { blendShapeGroups } } })
  expect(Object.keys(model.rig.humanoid!).map((part) => [part, boneOf(model, part)])).toEqual([
    ['hips', 'Pelvis'],
    ['leftThumbMetacarpal', 'Thumb1'],
    ['leftThumbProximal', 'Thumb2'],
  ])
  expectNumbers(await heights(model, 'Glad'), [2, 2])
  expectNumbers(await heights(model, 'happy'), [2, 2])
  expectNumbers(await heights(model, '__proto__'), [0.5, 0.5])
})

test("a 1.0 file's expression moves its morph targets and its material", async () => {
  const angry = {
    morphTargetBinds: [
      { node: 1, index: 0, weight: 1 },
      { node: 1, index: 1, weight: 0.5 },
    ],
    materialColorBinds: [{ material: 0, type: 'color', targetValue: [1, 0, 0, 1] }],
  }
  const model = await face({
    VRMC_vrm: {
      humanoid: { humanBones: { leftThumbProximal: { node: 3 } } },
      expressions: { preset: { angry } },
    },
  })
  expect(boneOf(model, 'leftThumbProximal')).toBe('Thumb2')
  expectNumbers(await heights(model, 'angry'), [3, 3])
  const { object } = await halfway(model, 'angry')
  expect(object.getObjectByProperty('isMesh', true)).toMatchObject({
    material: { color: { r: 1, g: 0.5, b: 0.5 } },
  })
})

corpusTest.each([
  ['cool_loops.vrm', 50, ['A', 'aa', 'Blink', 'blink']],
  ['cryptovoxels.vrm', 43, []],
  ['VRMC_vrm_expressions_isBinary_Overrides.vrm', 22, ['happy', 'blink']],
  ['test.vrma', 51, []],
])('%s has its %i humanoid bones and its expressions', async (file, bones, poses) => {
  const model = await parseModel(readCorpus(`vrm/${file}`))
  expect(Object.keys(model.rig.humanoid!)).toHaveLength(bones)
  expect(Object.keys(model.poses)).toEqual(expect.arrayContaining(poses))
  expect(model.warnings).toEqual([])
})

corpusTest("a .vrma's expression track survives retargeting to another model", async () => {
  const [clip] = (await parseModel(readCorpus('vrm/test.vrma'))).clips
  const model = await parseModel(readCorpus('vrm/cool_loops.vrm'))
  const { sequence } = clip.channels.find(({ property }) => property === 'pose.happy')!
  const stage = new Stage()
  const character = stage.spawn(model)
  // This model has no smile of its own, so the test lends it one that doubles the hips.
  const poses = { happy: { bones: { [boneOf(model, 'hips')]: { scale: [2, 2, 2] } } } }
  character.addTrack({ clip, poses })
  const weights = [0.5, 1, 1.5, 2, 2.5].map((time) => {
    const weight = new Float64Array(1)
    sequence.read({ clipTime: time, position: time }, weight)
    stage.animate(time)
    expect(character.localMatrix(boneOf(model, 'hips'), new Matrix4()).getMaxScaleOnAxis()).toBeCloseTo(
      1 + weight[0],
      3,
    )
    return weight[0]
  })
  expect(Math.max(...weights)).toBeGreaterThan(0.5)
})
