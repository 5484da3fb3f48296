import { exportGLB } from 'react-three-sinew/export'
import { toModel } from 'react-three-sinew/three'
import {
  AmbientLight,
  Bone,
  BoxGeometry,
  Float32BufferAttribute,
  Group,
  InstancedMesh,
  Line,
  LineSegments,
  LOD,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  OrthographicCamera,
  PointLight,
  Points,
  Skeleton,
  SkinnedMesh,
  Sprite,
  Uint16BufferAttribute,
  Vector3,
} from 'three'
import { expect, test } from 'vitest'
import { expectClose, turn } from '../support/close'
import { clipOf, groupOf, keyed, named, triangle } from '../three/scenes'
import { collectWarnings, expectFaithful, jsonOf, loadStock, validate } from './read-back'

const warnings = collectWarnings()
const swing = (target: string, degrees = 90) =>
  keyed(target, 'quaternion', [...turn('z', 0), ...turn('z', degrees)], [0, 1])

function skinned(bones: (Bone | undefined)[], joints: number[], weights: number[]) {
  const { geometry, material } = triangle('skin')
  geometry.setAttribute('skinIndex', new Uint16BufferAttribute(joints, 4))
  geometry.setAttribute('skinWeight', new Float32BufferAttribute(weights, 4))
  const mesh = named(new SkinnedMesh(geometry, material), 'skin')
  mesh.bind(
    new Skeleton(
      bones,
      bones.map((_, i) => new Matrix4().makeTranslation(i, 0, 0)),
    ),
    new Matrix4(),
  )
  return mesh
}

test('a skin with two roots, a joint named twice and one that is missing is made valid', async () => {
  const [a, b] = ['a', 'b'].map((name) => named(new Bone(), name))
  const joints = [0, 1, 1, 3, 2, 0, 0, 0, 3, 2, 1, 0]
  const weights = [0.5, 0.25, 0.25, 0, 1, 0, 0, 0, 0.4, 0.3, 0.2, 0.1]
  const model = toModel(new Group().add(a, b, skinned([a, b, a, undefined], joints, weights)))
  const clips = [clipOf(swing('a'), swing('b', -40))]
  const bytes = await exportGLB(model, { clips })
  await expectFaithful(model, bytes, clips)
  expect((await validate(bytes)).warnings).toEqual([])
})

test('a vertex keeps all of its joints while the heaviest four are near enough, and is fitted to four if not', async () => {
  const bones = [...'abcde'].map((name) => named(new Bone(), name))
  const mesh = skinned(bones, Array(3).fill([0, 1, 2, 3]).flat(), Array(3).fill([0.3, 0.2, 0.2, 0.2]).flat())
  mesh.geometry.setAttribute('joints_1', new Uint16BufferAttribute(Array(3).fill([4, 0, 0, 0]).flat(), 4))
  mesh.geometry.setAttribute('weights_1', new Float32BufferAttribute(Array(3).fill([0.1, 0, 0, 0]).flat(), 4))
  mesh.geometry.translate(1, 0, 0)
  mesh.skeleton.boneInverses.forEach((matrix) => matrix.identity())
  const model = toModel(new Group().add(...bones, mesh))
  const hasFifth = (bytes) => 'JOINTS_1' in jsonOf(bytes).meshes[0].primitives[0].attributes
  expect(hasFifth(await exportGLB(model, { clips: [clipOf(swing('e', 0.1))] }))).toBe(true)

  const clips = [clipOf(swing('e'))]
  const bytes = await exportGLB(model, { clips })
  await expectFaithful(model, bytes, clips)
  expect([hasFifth(bytes), warnings.at(-1)]).toEqual([
    false,
    expect.stringMatching(/four fitted weights.*"skin"/),
  ])
})

test('a moved root, a pivot, absolute morph targets and broken normals come out as they are drawn', async () => {
  const flag = Object.assign(triangle('flag', { tall: [0, 3, 0] }), { pivot: new Vector3(1, 0, 0) })
  flag.geometry.morphTargetsRelative = false
  flag.geometry.attributes.normal.array.set([0, 0, 0, NaN, 0, 5])
  flag.morphTargetInfluences[0] = 0.25
  flag.rotation.z = 0.3
  const model = toModel(
    groupOf('root', flag.add(triangle('tip').translateX(2)))
      .translateY(4)
      .rotateX(1),
  )
  const clips = [clipOf(swing('flag'), keyed('flag', 'morphWeights.tall', [0, 0.5], [0, 1]))]
  await expectFaithful(model, await exportGLB(model, { clips }), clips)
})

test('groups become one primitive for each material, and meshes that are alike are written once', async () => {
  const [wood, iron] = ['wood', 'iron'].map((name) => new MeshStandardMaterial({ name }))
  const geometry = new BoxGeometry()
  for (const group of geometry.groups) group.materialIndex = Number(group.materialIndex === 2)
  const { meshes, accessors, materials } = jsonOf(
    await exportGLB(new Group().add(new Mesh(geometry, [wood, iron]), new Mesh(geometry, [wood, iron]))),
  )
  const drawn = meshes.map(({ primitives }) =>
    primitives.map(({ material, indices }) => [materials[material].name, accessors[indices].count]),
  )
  expect(drawn).toEqual([
    [
      ['wood', 30],
      ['iron', 6],
    ],
  ])
})

test('lines, points, instances, lights, cameras and user data come back from the loader', async () => {
  const { geometry, material } = triangle('')
  const instances = new InstancedMesh(geometry, material, 2)
  instances.setMatrixAt(1, new Matrix4().makeRotationY(1).setPosition(1, 2, 3))
  const lamp = new PointLight(0xff0000, 7, 12)
  const loop: Record<string, unknown> = {}
  const camp = new Group()
  camp.userData = {
    team: { name: 'red', size: [1, 2] },
    mesh: instances,
    loop: Object.assign(loop, { loop }),
  }
  const objects = [new Line(geometry), new LineSegments(geometry), new Points(geometry), instances, lamp]
  const bytes = await exportGLB(new Group().add(...objects, new OrthographicCamera(-2, 2, 1, -1, 1, 9), camp))
  expect([(await validate(bytes)).errors, warnings]).toEqual([[], []])
  const { children } = (await loadStock(bytes)).scene
  expect(children.map(({ type }) => type)).toEqual([
    'Line',
    'LineSegments',
    'Points',
    'Mesh',
    'PointLight',
    'OrthographicCamera',
    'Object3D',
  ])
  expectClose(children[3].instanceMatrix.array, instances.instanceMatrix.array)
  expect(children.slice(4, 6)).toMatchObject([
    { intensity: 7, distance: 12 },
    { right: 2, top: 1, far: 9 },
  ])
  expect(children[6].userData).toEqual({ team: camp.userData.team })
})

test('what glTF lacks is named, and the rest is written', async () => {
  const levels = new LOD().addLevel(triangle('near'), 0).addLevel(triangle('far'), 10)
  const scene = groupOf(
    'camp',
    levels,
    named(new Sprite(), 'spark'),
    named(new AmbientLight(), 'sky'),
    new Mesh(),
  )
  const bytes = await exportGLB(scene)
  expect([(await validate(bytes)).errors, jsonOf(bytes).meshes.length]).toEqual([[], 1])
  expect(warnings).toEqual([
    'The export of "camp" leaves out all levels of detail but the nearest: "far".',
    'The export of "camp" leaves out each Sprite, which glTF lacks: "spark".',
    'The export of "camp" leaves out each AmbientLight, which glTF lacks: "sky".',
  ])
})

test('a scene with nothing in it is still a valid file', async () => {
  expect((await validate(await exportGLB(new Group()))).errors).toEqual([])
})
