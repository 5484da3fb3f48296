import {
  AdditiveBlending,
  DoubleSide,
  Vector3,
  type DirectionalLight,
  type Mesh,
  type SkinnedMesh,
} from 'three'
import { expect, test } from 'vitest'
import type { MeshData, ModelData, NodeData } from '../../src/formats/model-data'
import { Stage } from '../../src/three/index'
import { checkScene } from '../../src/three/loading/check-scene'
import { buildModel } from '../../src/three/loading/data/build-model'
import { Model } from '../../src/three/model/model'
import { expectNumbers, failure, silenceWarnings } from './outcome'

silenceWarnings()
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]

const triangle = (more: Partial<MeshData> = {}): MeshData => ({
  positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0),
  indices: Uint16Array.of(0, 1, 2),
  material: {},
  ...more,
})
const root = (name: string, more: Partial<NodeData> = {}): NodeData => ({ name, parent: -1, ...more })

async function build(nodes: NodeData[], more: Partial<ModelData> = {}) {
  const warnings: string[] = []
  const context = {
    name: 'file',
    options: {},
    resolve: async () => undefined,
    warn: (text: string) => void warnings.push(text),
  }
  const source = await buildModel({ nodes, clips: [], ...more }, context)
  checkScene(source, context)
  return new Model({ ...source, warnings })
}

function skinOn(joints: number[], weights: number[]) {
  return {
    joints,
    inverseBindMatrices: joints.flatMap(() => IDENTITY),
    influences: joints.length,
    indices: Uint16Array.from([0, 1, 2].flatMap(() => [...joints.keys()])),
    weights: Float32Array.from([...weights, ...weights, ...weights]),
  }
}

test("nodes keep their indices in any order, so a channel's number finds its node", async () => {
  const sequence = { times: [0, 1], values: [0, 0, 0, 0, 0, 4] }
  const nodes = [
    root('Hand', { parent: 1, mesh: triangle(), position: [1, 0, 0] }),
    root('Arm', { joint: true }),
  ]
  const model = await build(nodes, { clips: [{ channels: [{ target: 1, property: 'position', sequence }] }] })
  expect(model.rig.names.slice(0, 2)).toEqual(['Hand', 'Arm'])
  const stage = new Stage()
  const character = stage.spawn(model)
  character.play('animation_0')
  stage.animate(0.5)
  expectNumbers(character.vertexPositions()[0].subarray(0, 3), [1, 0, 2])
})

test('six weights all count, heaviest first, after morphing and whatever the place of the mesh', async () => {
  const weights = [0.05, 0.1, 0.3, 0.15, 0.18, 0.22]
  const joints = weights.map((_, joint) => root(`Joint${joint}`, { joint: true, position: [0, 0, joint] }))
  const morphs = [{ name: 'Wide', weight: 0.5, positions: Float32Array.of(2, 0, 0, 0, 0, 0, 0, 0, 0) }]
  const mesh = () => triangle({ skin: skinOn([0, 1, 2, 3, 4, 5], weights), morphs })
  const model = await build([
    ...joints,
    root('A', { mesh: mesh(), position: [9, 9, 9] }),
    root('B', { mesh: mesh() }),
  ])
  const [a, b] = ['A', 'B'].map((name) => model.scene.getObjectByName(name) as SkinnedMesh)
  expectNumbers(a.geometry.attributes.skinIndex.array.slice(0, 4), [2, 5, 4, 3])
  expect(a.skeleton).toBe(b.skeleton)
  const z = weights.reduce((sum, weight, joint) => sum + weight * joint, 0)
  expectNumbers(new Stage().spawn(model).vertexPositions()[0].subarray(0, 3), [1, 0, z])
})

test('meshes share a material unless only one has vertex colours', async () => {
  const material = { color: [1, 0.5, 0], blending: 'add', side: 'double', unlit: true } as const
  const meshes = [
    triangle({ material }),
    triangle({ material }),
    triangle({ material, colors: new Float32Array(12) }),
  ]
  const { scene } = await build(meshes.map((mesh) => root('', { mesh })))
  const [a, b, c] = scene.children as Mesh[]
  expect(a.material).toBe(b.material)
  expect(a.material).toMatchObject({
    type: 'MeshBasicMaterial',
    color: { g: 0.5 },
    blending: AdditiveBlending,
    side: DoubleSide,
  })
  expect([a.material, c.material]).toMatchObject([
    { vertexColors: false, depthWrite: false },
    { vertexColors: true },
  ])
  expect(c.geometry.attributes.color.itemSize).toBe(4)
})

test("a light shines along its node's -z, and an orthographic camera keeps its aspect", async () => {
  const light = root('Sun', {
    quaternion: [0, 1, 0, 1],
    light: { type: 'directional', color: [1, 1, 1], intensity: 2 },
  })
  const camera = root('Eye', { camera: { type: 'orthographic', height: 4, aspect: 1.5, near: 1, far: 9 } })
  const { scene } = await build([light, camera])
  expectNumbers(
    (scene.children[0] as DirectionalLight).target.getWorldPosition(new Vector3()).toArray(),
    [-1, 0, 0],
  )
  expect(scene.children[1]).toMatchObject({ left: -3, right: 3, top: 2, bottom: -2, near: 1, far: 9 })
})

test('pixels that do not fill their image give a plain material and a warning', async () => {
  const map = { name: 'skin', image: { width: 2, height: 2, pixels: new Uint8Array(5) } }
  const model = await build([root('A', { mesh: triangle({ material: { map } }) })])
  expect(model.scene.children[0]).toMatchObject({ material: { map: null } })
  expect(model.warnings).toEqual([expect.stringMatching(/"skin" of "file" cannot be read/)])
})

test.each<[string, NodeData[], RegExp]>([
  ['no nodes', [], /is empty/],
  ['a parent out of range', [root('A', { parent: 4 })], /parent of "A" is node 4/],
  ['a cycle', [root('A', { parent: 1 }), root('B', { parent: 0 })], /own ancestor/],
  ['a rest pose of NaN', [root('A', { position: [0, NaN, 0] })], /"A".*NaN/],
  [
    'a face out of range',
    [root('A', { mesh: triangle({ indices: Uint16Array.of(0, 1, 7) }) })],
    /"A" has a face with vertex 7/,
  ],
  ['too few uvs', [root('A', { mesh: triangle({ uvs: new Float32Array(4) }) })], /3 vertices but 2 of "uv"/],
  [
    'a joint out of range',
    [root('A', { mesh: triangle({ skin: skinOn([3], [1]) }) })],
    /joint of "A" is node 3/,
  ],
  ['a weight of NaN', [root('A', { mesh: triangle({ skin: skinOn([0], [NaN]) }) })], /weight of NaN/],
])('data with %s is refused with the cause', async (_, nodes, message) => {
  expect(await failure(build(nodes))).toMatch(message)
})
