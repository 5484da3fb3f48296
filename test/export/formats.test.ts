import { exportGLB } from 'react-three-sinew/export'
import { mannequin } from 'react-three-sinew/mannequin'
import { parseModel, Stage } from 'react-three-sinew/three'
import { expect, test } from 'vitest'
import { ribbons, sampler } from '../formats/m3g/samples'
import { PUPPET } from '../formats/mdx/open'
import { FIXTURES, resolveFrom } from '../formats/ogre/samples'
import { strip } from '../formats/x/samples'
import { writeX } from '../formats/x/write-x'
import { ARM_BVH, SAIL_FBX } from '../loading/samples'
import { encode } from '../loading/write-gltf'
import { expectClose } from '../support/close'
import { corpusResolver, corpusTest, readCorpus } from '../support/corpus'
import { collectWarnings, expectFaithful, imagesOf, jsonOf, validate } from './read-back'

const warnings = collectWarnings()

const FOUR_JOINTS = PUPPET.replace('Groups 2 6', 'Groups 2 5').replace('{ 0, 1, 2, 3, 4 }', '{ 1, 2, 3, 4 }')

test('the mannequin exports with only its markers and springs left out, and nothing for the validator to say', async () => {
  const bytes = await exportGLB(mannequin())
  await expectFaithful(mannequin(), bytes)
  expect([
    ...warnings.filter((each) => !/markers|springs/.test(each)),
    ...(await validate(bytes)).warnings,
  ]).toEqual([])
  const again = await parseModel(bytes)
  expect(again.clips.map(({ name }) => name)).toEqual(mannequin().clips.map(({ name }) => name))
  expect(new Set(again.boneNames)).toEqual(new Set(mannequin().boneNames))
  expect(again.partNames).toEqual(mannequin().partNames)
  expect(again.poseNames).toEqual(expect.arrayContaining(['smile', 'blink']))
})

test.each([
  ['BVH', () => encode(ARM_BVH)],
  ['FBX', () => encode(SAIL_FBX)],
  ['.x', () => writeX(strip({ bones: 3 }))],
  ['MDL', () => encode(FOUR_JOINTS)],
  ['M3G', () => sampler().bytes()],
  ['skinned M3G', () => ribbons(1).bytes()],
])('a small %s file exports as it plays', async (_, write) => {
  const model = await parseModel(write())
  await expectFaithful(model, await exportGLB(model))
})

test("an MDL node that ignores its parent's rotation is placed all the same, unless that shears it", async () => {
  const text = FOUR_JOINTS.replace('Bone "Linear" {', '$&\nDontInherit { Rotation },')
  const unscaled = await parseModel(encode(text.replace(/\tScaling \d+ \{.*?\n\t\}/s, '')))
  await expectFaithful(unscaled, await exportGLB(unscaled))
  expect(warnings.join()).not.toMatch(/shear/)
  await exportGLB(await parseModel(encode(text)), { clips: ['Walk'] })
  expect(warnings).toContainEqual(expect.stringMatching(/leaves out the shear of nodes: "Linear"/))
})

test('a vertex that no four joints can place keeps all five, with a warning', async () => {
  const model = await parseModel(encode(PUPPET))
  const again = await parseModel(await exportGLB(model))
  const stage = new Stage()
  const both = [model, again].map((each) => stage.spawn(each))
  for (const character of both) character.play('Walk')
  stage.animate(0.37)
  expectClose(both[1].vertexPositions()[0], both[0].vertexPositions()[0], 0.02)
  expect(warnings).toContainEqual(expect.stringMatching(/more than four joints/))
})

test("Ogre's bones, which never shear, hang from the root where under their parents they would", async () => {
  const model = await parseModel(FIXTURES['arm.mesh.xml'], { name: 'arm', resolve: resolveFrom(FIXTURES) })
  await expectFaithful(model, await exportGLB(model))
  expect(warnings).toContainEqual(expect.stringMatching(/hangs nodes from the root.*"elbow"/))
  expect(warnings).not.toContainEqual(expect.stringMatching(/leaves out the shear/))
})

const REAL_FILES = {
  'gltf/Fox.glb': 1,
  'gltf/InterpolationTest/interpolation_test.gltf': 0,
  'gltf/MorphStressTest/MorphStressTest.gltf': 3,
  'gltf/RobotExpressive.glb': 0,
  'avatars/Godette_vrm_v4.vrm': 4,
  'fbx/blend_inbetween/maya_blend_inbetween_7500_binary.fbx': 0,
  'authored/maya_slime_7500_binary.fbx': 1,
  'bvh/walk01.bvh': 0,
  'm3g/pogoroo.m3g': 1,
  'ogre/facial/facial.mesh': 1,
  'ogre/xml/fish.mesh': 1,
  'mdx/Dodo.mdx': 1,
  'x/ghost_train/BAT.X': 1,
  // Its heaviest four weights alone are 4e-3 out.
  'x/testentities_lava_flan.x': 0,
}

for (const [path, images] of Object.entries(REAL_FILES)) {
  corpusTest(`${path} exports as it plays, with its images`, async () => {
    const options = { name: path, resolve: corpusResolver(path), ogre: { materials: ['Scene.material'] } }
    const model = await parseModel(readCorpus(path), options)
    const bytes = await exportGLB(model)
    await expectFaithful(model, bytes)
    expect(imagesOf(bytes).length).toBeGreaterThanOrEqual(images)
  })
}

corpusTest('what MDX hides is hidden by the extension, and clear for viewers that lack it', async () => {
  const model = await parseModel(readCorpus('mdx/DruidoftheClawForestTrollV3.mdx'))
  const { nodes, meshes, materials } = jsonOf(await exportGLB(model, { clips: [] }))
  const alphaOf = ({ mesh }) =>
    materials[meshes[mesh].primitives[0].material].pbrMetallicRoughness.baseColorFactor?.[3] ?? 1
  const drawn = nodes.filter(({ mesh }) => mesh !== undefined)
  const hidden = drawn.filter(({ extensions }) => extensions?.KHR_node_visibility.visible === false)
  expect(hidden.length).toBeGreaterThan(0)
  expect(drawn.filter((node) => alphaOf(node) === 0)).toEqual(hidden)
})
