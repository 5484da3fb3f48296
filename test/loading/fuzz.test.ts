import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { SinewError } from '../../src/core/errors'
import { Stage } from '../../src/three/index'
import { parseModel } from '../../src/three/loading/parse-model'
import { corpusTest, readCorpus } from '../support/corpus'
import { fuzz, FUZZ_TIMEOUT } from '../support/fuzz'
import { ARM_BVH, SAIL_FBX } from './samples'
import { encode, GltfWriter } from './write-gltf'

// three's loaders write to the console about whatever they find odd.
beforeAll(() =>
  ['warn', 'error'].forEach((level) => vi.spyOn(console, level as 'warn').mockImplementation(() => {})),
)
afterAll(() => void vi.restoreAllMocks())

async function expectModelsAndErrors(bytes: Uint8Array, cases: number) {
  const { models, errors } = await fuzz(bytes, { cases })
  expect(models).toBeGreaterThan(0)
  expect(errors).toBeGreaterThan(0)
}

const gltf = new GltfWriter()
gltf.animate({ node: 0, path: 'translation' }, gltf.accessor([0, 0, 0, 1, 2, 3], 'VEC3'))

for (const [format, text] of Object.entries({ glTF: gltf.text(), BVH: ARM_BVH, FBX: SAIL_FBX })) {
  test(
    `damaged ${format} text ends in a model or a SinewError`,
    () => expectModelsAndErrors(encode(text), 300),
    FUZZ_TIMEOUT,
  )
}

for (const path of [
  'gltf/RiggedSimple.glb',
  'gltf/SimpleSkin.gltf',
  'gltf/AnimatedMorphCube.glb',
  'gltf/AnimatedColorsCube.glb',
  'vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm',
  'vrm/test.vrma',
  'fbx/maya_anim_interpolation_7700_binary.fbx',
  'fbx/blend_inbetween/maya_blend_inbetween_7500_binary.fbx',
]) {
  corpusTest(
    `damaged copies of ${path} end in a model or a SinewError`,
    () => expectModelsAndErrors(readCorpus(path), 60),
    FUZZ_TIMEOUT,
  )
}

/** The owner and key of every value in a JSON document. */
function places(owner: Record<string, unknown>): [Record<string, unknown>, string][] {
  return Object.entries(owner).flatMap(([key, value]) => [
    [owner, key],
    ...(value && typeof value === 'object' ? places(value as typeof owner) : []),
  ]) as [Record<string, unknown>, string][]
}

test(
  'valid JSON with any one value spoiled ends in a model that plays or a SinewError',
  async () => {
    const file = new GltfWriter()
    Object.assign(file.primitive, { material: 0, targets: [{ POSITION: 0 }] })
    file.primitive.attributes.JOINTS_0 = file.accessor(new Uint8Array(12), 'VEC4')
    file.primitive.attributes.WEIGHTS_0 = file.accessor(Array(12).fill(0.25), 'VEC4')
    Object.assign(file.json, {
      nodes: [
        { name: 'Body', mesh: 0, skin: 0, children: [1] },
        { camera: 0, scale: [1, 1, 1] },
      ],
      skins: [{ joints: [1] }],
      cameras: [{ type: 'perspective', perspective: { yfov: 1 } }],
      materials: [{ emissiveTexture: { index: 0 } }],
      textures: [{ source: 0 }],
      images: [{ uri: 'skin.png' }],
    })
    file.animate({ node: 0, path: 'weights' }, file.accessor([0, 1]))
    file.animate('/materials/0/emissiveFactor', file.accessor([0, 0, 0, 1, 1, 1], 'VEC3'))

    const outcomes = new Set<string>()
    for (const [owner, key] of places(file.json)) {
      const original = owner[key]
      for (const spoiled of [undefined, null, -1, 1, 1e9, 'length', []]) {
        owner[key] = spoiled
        try {
          const model = await parseModel(file.glb())
          const stage = new Stage()
          const character = stage.spawn(model)
          for (const clip of model.clips) character.play(clip)
          stage.animate(0.5)
          character.vertexPositions()
          character.dispose()
          outcomes.add('model')
        } catch (error) {
          outcomes.add(
            error instanceof SinewError ? 'error' : `${key} = ${JSON.stringify(spoiled)}: ${error}`,
          )
        }
      }
      owner[key] = original
    }
    expect([...outcomes].sort()).toEqual(['error', 'model'])
  },
  FUZZ_TIMEOUT,
)
