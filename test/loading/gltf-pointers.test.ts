import { Texture, Vector2, type Mesh, type MeshStandardMaterial, type Object3D } from 'three'
import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { expect, test } from 'vitest'
import { Clip } from '../../src/core/clip'
import { Stage } from '../../src/three/index'
import { parseModel } from '../../src/three/loading/parse-model'
import { corpusTest, readCorpus } from '../support/corpus'
import { expectNumbers, silenceWarnings } from './outcome'
import { GltfWriter } from './write-gltf'

silenceWarnings()

async function playTo(bytes: Uint8Array, time: number) {
  const model = await parseModel(bytes)
  const stage = new Stage()
  const character = stage.spawn(model)
  character.play(model.clips[0], { loop: false })
  stage.animate(time)
  const all = (mark: string) => character.object.getObjectsByProperty(mark, true) as Object3D[]
  const materials = (all('isMesh') as Mesh[]).map((mesh) => mesh.material as MeshStandardMaterial)
  return { model, character, all, materials }
}

test("a material's values move on every mesh that uses it, and on no other", async () => {
  const file = new GltfWriter()
  file.json.materials = [{ alphaMode: 'BLEND', extensions: { KHR_materials_ior: {} } }, {}]
  file.json.meshes[0].primitives = [0, 1, 0].map((material) => ({ ...file.primitive, material }))
  file.animate(
    '/materials/0/pbrMetallicRoughness/baseColorFactor',
    file.accessor([1, 0, 0, 1, 0, 0, 1, 0], 'VEC4'),
  )
  file.animate('/materials/0/pbrMetallicRoughness/roughnessFactor', file.accessor([0, 1]))
  file.animate('/materials/0/extensions/KHR_materials_ior/ior', file.accessor([1, 2]))
  const { materials, model } = await playTo(file.glb(), 0.25)
  const moved = { color: { r: 0.75, g: 0, b: 0.25 }, opacity: 0.75, roughness: 0.25, ior: 1.25 }
  expect(materials).toMatchObject([moved, { color: { r: 1, g: 1, b: 1 }, opacity: 1, roughness: 1 }, moved])
  expect(model.warnings).toEqual([])
})

test("cameras and lights move in three's units, cubic tangents too", async () => {
  const file = new GltfWriter()
  file.json.cameras = [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }]
  file.json.extensions = {
    KHR_lights_punctual: { lights: [{ type: 'spot', spot: { outerConeAngle: 0.5 } }] },
  }
  file.json.nodes.push({ camera: 0 }, { extensions: { KHR_lights_punctual: { light: 0 } } })
  file.json.scenes[0].nodes.push(1, 2)
  // Halfway along a Hermite curve: the mean of the keys, plus an eighth of the tangents' difference.
  file.animate('/cameras/0/perspective/yfov', file.accessor([0, 0.5, 2, 0, 1, 0]), {
    interpolation: 'CUBICSPLINE',
  })
  file.animate('/extensions/KHR_lights_punctual/lights/0/intensity', file.accessor([2, 4]))
  file.animate('/extensions/KHR_lights_punctual/lights/0/spot/innerConeAngle', file.accessor([0, 0.25]))
  const { all } = await playTo(file.glb(), 0.5)
  expect(all('isCamera')).toMatchObject([{ fov: expect.closeTo(180 / Math.PI, 3) }])
  expect(all('isLight')).toMatchObject([{ intensity: 3, penumbra: 0.75 }])
})

test("a node's transform, one of its weights and its visibility move", async () => {
  const file = new GltfWriter()
  const lift = (z: number) => ({
    POSITION: file.accessor([0, 0, z, 0, 0, z, 0, 0, z], 'VEC3', { min: [0, 0, z], max: [0, 0, z] }),
  })
  file.primitive.targets = [lift(1), lift(10)]
  file.json.nodes[0].extensions = { KHR_node_visibility: { visible: false } }
  file.animate('/nodes/0/translation', file.accessor([0, 0, 0, 4, 0, 0], 'VEC3'))
  file.animate('/nodes/0/weights/1', file.accessor([0, 1]))
  const shown = file.accessor(Uint8Array.of(0, 255))
  file.animate('/nodes/0/extensions/KHR_node_visibility/visible', shown, {
    times: [0, 0.5],
    interpolation: 'STEP',
  })
  for (const time of [0.25, 0.75]) {
    const { character } = await playTo(file.glb(), time)
    expectNumbers(character.vertexPositions()[0].subarray(0, 3), [4 * time, 0, 10 * time])
    let drawn = false
    character.object.traverseVisible((node) => (drawn ||= 'isMesh' in node))
    expect(drawn).toBe(time > 0.5)
  }
})

test('a pointer with no counterpart gives one warning, and the rest of the clip plays', async () => {
  const file = new GltfWriter()
  file.animate('/materials/0/extensions/ACME_fur/__proto__', file.accessor([0, 1]), { times: [0, 3] })
  file.animate('/nodes/0/scale', file.accessor([1, 1, 1, 3, 3, 3], 'VEC3'))
  const { model, character } = await playTo(file.glb(), 0.5)
  expect(model.warnings).toEqual([expect.stringContaining('/materials/0/extensions/ACME_fur/__proto__')])
  expect(model.clips[0].duration).toBe(3)
  expect(character.vertexPositions()[0][3]).toBeCloseTo(2)
})

corpusTest(
  "the animated cube takes each of its file's colours in turn, and the other cubes keep theirs",
  async () => {
    const bytes = readCorpus('gltf/AnimatedColorsCube.glb')
    const jsonLength = new DataView(bytes.buffer).getUint32(12, true)
    const json = JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + jsonLength)))
    const floats = (accessor: number) => {
      const { byteOffset = 0, byteLength } = json.bufferViews[json.accessors[accessor].bufferView]
      return new Float32Array(bytes.buffer, 28 + jsonLength + byteOffset, byteLength / 4)
    }
    const { input, output } = json.animations[0].samplers[2]
    const [times, colours] = [floats(input), floats(output)]
    for (let key = 0; key < times.length; key += 10) {
      const { materials } = await playTo(bytes, times[key])
      expectNumbers(materials[0].color.toArray(), Array.from(colours.subarray(key * 4, key * 4 + 3)))
      expectNumbers(materials[1].color.toArray(), [0.8, 0.02, 0.02])
    }
  },
)

test.each([
  // At rest (1, 1) is scaled to (2, 3), turned a quarter to (3, -2), and moved to (3.5, -2).
  ['offset', Math.PI / 2, [0, 0, 1, 2], [3.5, -1]],
  ['scale', Math.PI / 2, [2, 3, 6, 7], [5.5, -4]],
  ['rotation', undefined, [0, Math.PI], [3.5, -2]],
  ["a user's track", Math.PI / 2, [0, 0, 1, 2], [3.5, -1]],
])(
  'a texture transform is scaled, then turned, then moved while %s animates',
  async (part, rotation, keys, expected) => {
    const file = new GltfWriter()
    const KHR_texture_transform = { offset: [0.5, 0], rotation, scale: [2, 3] }
    file.primitive.material = 0
    Object.assign(file.json, {
      materials: [{ emissiveTexture: { index: 0, extensions: { KHR_texture_transform } } }],
      textures: [{}],
      extensionsUsed: ['KHR_texture_transform'],
    })
    const pointer = `/materials/0/emissiveTexture/extensions/KHR_texture_transform/${part}`
    if (!part.includes(' ')) file.animate(pointer, file.accessor(keys, keys.length > 2 ? 'VEC2' : 'SCALAR'))
    // Node decodes no images.
    const extendLoader = (loader: GLTFLoader) =>
      loader.register(() => ({ name: 'blank_images', loadTexture: async () => new Texture() }))
    const model = await parseModel(file.glb(), { extendLoader })
    const stage = new Stage()
    const character = stage.spawn(model)
    const own = {
      target: 'Triangle',
      property: 'material.emissiveMap.offset',
      sequence: { times: [0, 1], values: keys },
    }
    character.play(model.clips[0] ?? new Clip({ channels: [own] }))
    stage.animate(0.5)

    const mesh = character.object.getObjectByProperty('isMesh', true) as Mesh
    const texture = (mesh.material as MeshStandardMaterial).emissiveMap!
    // As three's renderers do before each draw.
    if (texture.matrixAutoUpdate) texture.updateMatrix()
    expectNumbers(new Vector2(1, 1).applyMatrix3(texture.matrix).toArray(), expected)
  },
)
