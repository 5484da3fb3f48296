import { Matrix4, type Mesh } from 'three'
import { describe, expect, test } from 'vitest'
import { expectNumbers, silenceWarnings } from '../../loading/outcome'
import { FbxFile, line, open, pose } from './fbx-file'
import type { Tree } from './write-fbx'

silenceWarnings()

const shift = (x: number) => Float64Array.from(new Matrix4().makeTranslation(x, 0, 0).elements)

describe('a skin', () => {
  function skinned(records: Tree[] = [], meshPosition = [0, 0, 0]) {
    const file = new FbxFile()
    const geometry = file.geometry()
    const mesh = file.mesh('Mesh', { 'Lcl Translation': meshPosition }, 0n, geometry)
    const skin = file.connect(file.add('Deformer', '', 'Skin', {}, records), geometry)
    function bind(
      bone: bigint,
      points: number[],
      weight: number,
      matrices: Tree[] = [['Transform', [shift(0)]]],
    ) {
      const lists: Tree[] = [
        ['Indexes', [Int32Array.from(points)]],
        ['Weights', [Float64Array.from(points, () => weight)]],
      ]
      file.connect(bone, file.connect(file.add('Deformer', '', 'Cluster', {}, [...lists, ...matrices]), skin))
    }
    return { file, mesh, bind }
  }

  test.each([6, 11])('keeps all %d weights of a vertex, scaled to add up to 1', async (count) => {
    const { file, bind } = skinned()
    for (let i = 0; i < count; i++)
      bind(file.node(`Bone${i}`, { 'Lcl Translation': [i, 0, 0] }), [0, 1, 2], 0.5)
    expectNumbers(
      pose(await open(file))
        .vertices()
        .subarray(0, 3),
      [1 + (count - 1) / 2, 0, 0],
    )
  })

  test('is bound where its mesh was then, though the mesh has moved since', async () => {
    const { file, bind } = skinned([], [0, 50, 0])
    bind(file.node('Bone', { 'Lcl Translation': [10, 0, 0] }), [0, 1, 2], 1, [
      ['Transform', [shift(-3)]],
      ['TransformLink', [shift(4)]],
    ])
    expectNumbers(
      pose(await open(file))
        .vertices()
        .subarray(0, 3),
      [8, 0, 0],
    )
  })

  test("is bound by the bone's matrix alone, where the file has no other", async () => {
    const { file, bind } = skinned([], [0, 50, 0])
    bind(file.node('Bone', { 'Lcl Translation': [10, 0, 0] }), [0, 1, 2], 1, [['TransformLink', [shift(4)]]])
    expectNumbers(
      pose(await open(file))
        .vertices()
        .subarray(0, 3),
      [7, 50, 0],
    )
  })

  test("leaves a vertex with no weight on the mesh's node", async () => {
    const { file, mesh, bind } = skinned()
    bind(file.node('Bone', { 'Lcl Translation': [10, 0, 0] }), [0, 1], 1)
    file.animate(file.layer(), mesh, 'Lcl Translation', { Y: line(0, 0, 1, 5) })
    expectNumbers(pose(await open(file), 1).vertices(), [11, 0, 0, 10, 1, 0, 0, 5, 1])
  })

  test('may have a mesh for a bone, which is still drawn', async () => {
    const { file, bind } = skinned()
    bind(file.mesh('Box', { 'Lcl Translation': [10, 0, 0] }), [0, 1, 2], 1)
    const { vertices } = pose(await open(file))
    expect([vertices(0)[0], vertices(1)[0]]).toEqual([11, 11])
  })

  test.each(['DualQuaternion', 'Blend', 'Linear'])(
    'of the type %s has a warning unless it is linear',
    async (type) => {
      const { file, bind } = skinned([['SkinningType', [type]]])
      bind(file.node('Bone'), [0, 1, 2], 1)
      const expected = type === 'Linear' ? [] : [expect.stringMatching(/dual quaternion.*"Mesh"/)]
      expect((await open(file)).warnings).toEqual(expected)
    },
  )
})

describe('a blend shape', () => {
  const offsets = (offset: number[]): Tree[] => [
    ['Indexes', [Int32Array.of(0)]],
    ['Vertices', [Float64Array.from(offset)]],
  ]

  /** Its shapes each move the first vertex, which is at +x. */
  function shaped(shapes: number[][], percents: number[], saved = 0) {
    const file = new FbxFile()
    const geometry = file.geometry()
    file.mesh('Face', {}, 0n, geometry)
    const deformer = file.connect(file.add('Deformer', '', 'BlendShape'), geometry)
    const full: Tree = ['FullWeights', [Float64Array.from(percents)]]
    const channel = file.connect(
      file.add('Deformer', 'smile', 'BlendShapeChannel', { DeformPercent: saved }, [full]),
      deformer,
    )
    for (const offset of shapes) file.connect(file.add('Geometry', '', 'Shape', {}, offsets(offset)), channel)
    return { file, channel }
  }

  test('passes through its in-betweens, and goes on past both ends', async () => {
    const { file, channel } = shaped(
      [
        [0, 0, 4],
        [0, 1, 0],
        [2, 0, 0],
      ],
      [100, 10, -50],
    )
    file.animate(file.layer(), channel, 'DeformPercent', { DeformPercent: line(0, -100, 3, 200) })
    const model = await open(file)
    const at = (percent: number) =>
      pose(model, 1 + percent / 100)
        .vertices()
        .subarray(0, 3)
    expectNumbers(at(-100), [5, 0, 0], 4)
    expectNumbers(at(-25), [2, 0, 0], 4)
    expectNumbers(at(5), [1, 0.5, 0], 4)
    expectNumbers(at(10), [1, 1, 0], 4)
    expectNumbers(at(55), [1, 0.5, 2], 4)
    expectNumbers(at(190), [1, -1, 8], 4)
    expect(model.poseNames).toEqual(['smile', 'smile@-50', 'smile@10'])
  })

  test('rests at its saved weight', async () => {
    const model = await open(shaped([[0, 4, 0]], [100], 25).file)
    expect((model.scene.getObjectByName('Face') as Mesh).morphTargetInfluences).toEqual([0.25])
    expectNumbers(pose(model).vertices().subarray(0, 3), [1, 1, 0])
  })

  test("from Blender is masked by the list in which others keep a shape's full weight", async () => {
    const { file } = shaped([[0, 4, 0]], [50], 100)
    expectNumbers(
      pose(await open(file))
        .vertices()
        .subarray(0, 3),
      [1, 8, 0],
    )
    file.header.push(['Creator', ['Blender (stable FBX IO) - 4.4.0']])
    expectNumbers(
      pose(await open(file))
        .vertices()
        .subarray(0, 3),
      [1, 2, 0],
    )
  })

  test('may lie inside its mesh, as up to version 7.1', async () => {
    const file = new FbxFile()
    const geometry = file.geometry([['Shape', ['smile'], offsets([0, 4, 0])]])
    file.mesh('Face', {}, 0n, geometry)
    file.animate(file.layer(), geometry, 'smile', { smile: line(0, 0, 1, 100) })
    expectNumbers(
      pose(await open(file), 0.5)
        .vertices()
        .subarray(0, 3),
      [1, 2, 0],
    )
  })
})
