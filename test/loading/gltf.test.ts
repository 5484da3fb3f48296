import { expect, test } from 'vitest'
import { Stage } from '../../src/three/index'
import { parseModel } from '../../src/three/loading/parse-model'
import type { Model } from '../../src/three/model/model'
import { expectNumbers, silenceWarnings } from './outcome'
import { MESHOPT_TRIANGLE } from './samples'
import { encode, GltfWriter } from './write-gltf'

silenceWarnings()
const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0]

function verticesAt(model: Model, time = 0) {
  const stage = new Stage()
  const character = stage.spawn(model)
  if (model.clips[0]) character.play(model.clips[0], { loop: false })
  stage.animate(time)
  return character.vertexPositions()
}

test.each<[string, (text: string) => string]>([
  ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['leading blank lines', (text) => `\n\n  ${text}`],
  ['comments', (text) => `// exported\n${text.replace('"scenes"', '/* one "scene" */ "scenes"')} // end`],
])('a .gltf with %s gives the same model', async (_, save) => {
  const file = new GltfWriter()
  file.json.nodes[0].name = 'a // b /* "c" */'
  const model = await parseModel(encode(save(file.text())))
  expect(model.rig.names).toContain('a // b /* "c" */')
  expectNumbers(verticesAt(model)[0], TRIANGLE)
})

test.each([
  ['my%20h%C3%A9ro.bin', 'my héro.bin'],
  ['100%.bin', '100%.bin'],
  ['data\\HERO.BIN', 'data/hero.bin'],
])('the buffer %s is found as %s', async (uri, stored) => {
  const file = new GltfWriter()
  const model = await parseModel(encode(file.text(uri)), {
    resolve: (path) => (path === stored ? file.binary : undefined),
  })
  expectNumbers(verticesAt(model)[0], TRIANGLE)
})

test('clips keep their order, and a channel moves its own node among several of one name', async () => {
  const file = new GltfWriter()
  file.json.nodes.push({ name: 'Triangle', mesh: 0 })
  file.json.scenes[0].nodes.push(1)
  file.animate({ node: 1, path: 'translation' }, file.accessor([0, 0, 0, 0, 0, 8], 'VEC3'), { times: [0, 2] })
  file.json.animations.push({ ...file.json.animations[0], name: 'Again' }, file.json.animations[0])
  const model = await parseModel(file.glb())
  expect(model.clips.map((clip) => clip.name)).toEqual(['animation_0', 'Again', 'animation_2'])
  expect(verticesAt(model, 0.5).map((mesh) => mesh[2])).toEqual([0, expect.closeTo(2, 4)])
})

test('rotation keys may be normalised integers', async () => {
  const file = new GltfWriter()
  const keys = file.accessor(Int16Array.of(0, 0, 0, 32767, 0, 0, 23170, 23170), 'VEC4', { normalized: true })
  const model = await parseModel(file.animate({ node: 0, path: 'rotation' }, keys).glb())
  expectNumbers(verticesAt(model, 1)[0], [0, 0, 0, 0, 1, 0, -1, 0, 0], 4)
})

/** Twelve joints at z = 1 to 12, and two meshes that read the same weights. */
function withJointSets(weights: number[]) {
  const file = new GltfWriter()
  const joints = weights.map((_, joint) => joint + 2)
  for (let set = 0; set < weights.length / 4; set++) {
    const thrice = (four: number[]) => [...four, ...four, ...four]
    const indices = thrice([0, 1, 2, 3].map((c) => set * 4 + c))
    file.primitive.attributes[`JOINTS_${set}`] = file.accessor(new Uint8Array(indices), 'VEC4')
    const shares = new Uint8Array(thrice(weights.slice(set * 4, set * 4 + 4)))
    file.primitive.attributes[`WEIGHTS_${set}`] = file.accessor(shares, 'VEC4', { normalized: true })
  }
  file.json.meshes.push({
    primitives: [{ ...file.primitive, indices: file.accessor(Uint16Array.of(0, 1, 2)) }],
  })
  file.json.nodes = [
    { mesh: 0, skin: 0 },
    { mesh: 1, skin: 0 },
    ...joints.map((joint) => ({ translation: [0, 0, joint - 1] })),
  ]
  file.json.skins = [{ joints }]
  file.json.scenes[0].nodes = [0, 1]
  return file
}

test.each([
  [[40, 30, 20, 10, 55, 50, 30, 20]],
  [[0, 0, 0, 0, 255, 0, 0, 0]],
  [[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 100, 100]],
])('every joint set counts, with the weights %j of 255', async (weights) => {
  const z = weights.reduce((sum, weight, joint) => sum + (weight / 255) * (joint + 1), 0)
  const meshes = verticesAt(await parseModel(withJointSets(weights).glb()))
  expect(meshes).toHaveLength(2)
  for (const mesh of meshes) expectNumbers(mesh, [0, 0, z, 1, 0, z, 0, 1, z], 4)
})

test('a mesh may be used both with a skin and without', async () => {
  const file = withJointSets([0, 255, 0, 0])
  file.json.nodes[1] = { mesh: 0, translation: [0, 0, -1] }
  expect(verticesAt(await parseModel(file.glb())).map((mesh) => mesh[2])).toEqual([2, -1])
})

test('the default scene is the model; with no scenes, every root is', async () => {
  const file = new GltfWriter()
  file.json.nodes.push({ name: 'Other', mesh: 0 })
  Object.assign(file.json, { scene: 1, scenes: [{ nodes: [0] }, { nodes: [1] }] })
  const named = async () =>
    (await parseModel(file.glb())).rig.names.filter((name) => ['Triangle', 'Other'].includes(name))
  expect(await named()).toEqual(['Other'])
  Object.assign(file.json, { scene: undefined, scenes: undefined })
  expect(await named()).toEqual(['Triangle', 'Other'])
})

test('meshopt needs no set-up', async () => {
  const file = new GltfWriter()
  const packed = {
    ...file.json.bufferViews[file.view(MESHOPT_TRIANGLE)],
    byteStride: 12,
    count: 3,
    mode: 'ATTRIBUTES',
  }
  Object.assign(file.json, {
    bufferViews: [{ buffer: 1, byteLength: 36, extensions: { EXT_meshopt_compression: packed } }],
    buffers: [{ byteLength: file.binary.length }, { byteLength: 36 }],
    extensionsRequired: ['EXT_meshopt_compression'],
  })
  file.binary.fill(0, 0, 36)
  const model = await parseModel(file.glb())
  expect(model.warnings).toEqual([])
  expectNumbers(verticesAt(model)[0], TRIANGLE)
})

test("extendLoader's plugins run, and the caller's bytes stay as they were", async () => {
  const bytes = withJointSets([10, 10, 0, 0]).glb()
  const before = bytes.slice()
  const model = await parseModel(bytes, {
    extendLoader: (loader) =>
      loader.register(() => ({
        name: 'mark',
        afterRoot: async ({ scene }) => void (scene.userData.marked = true),
      })),
  })
  expect(model.scene.userData.marked).toBe(true)
  expect(bytes).toEqual(before)
})
