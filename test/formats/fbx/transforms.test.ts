import { Euler, MathUtils, Matrix4, Quaternion, Vector3, type EulerOrder, type Mesh } from 'three'
import { describe, expect, test } from 'vitest'
import { fromEuler, ORDERS, toEuler } from '../../../src/formats/fbx/nodes/euler'
import { expectNumbers, silenceWarnings } from '../../loading/outcome'
import { FbxFile, line, open, pose, type Properties } from './fbx-file'
import type { Tree } from './write-fbx'

silenceWarnings()

/** FBX's orders by three's names, which list the axes the other way round. */
const THREE_ORDERS: EulerOrder[] = ['ZYX', 'YZX', 'XZY', 'ZXY', 'YXZ', 'XYZ']

const move = ([x, y, z]: number[], sign = 1) => new Matrix4().makeTranslation(sign * x, sign * y, sign * z)
const scale = ([x, y, z]: number[]) => new Matrix4().makeScale(x, y, z)
function turn(degrees: number[], order = 0) {
  const [x, y, z] = degrees.map(MathUtils.degToRad)
  return new Matrix4().makeRotationFromEuler(new Euler(x, y, z, THREE_ORDERS[order]))
}
const product = (...matrices: Matrix4[]) => matrices.reduce((all, each) => all.multiply(each), new Matrix4())

/** Linear curves that reach `values` after a second, from 1 on each axis. */
const growTo = ([x, y, z]: number[]) => ({ X: line(0, 1, 1, x), Y: line(0, 1, 1, y), Z: line(0, 1, 1, z) })
const partWay = (values: number[], time: number) => values.map((value) => 1 + (value - 1) * time)

test.each([0, 1, 2, 3, 4, 5])(
  "pivots, offsets and fixed rotations follow the SDK's formula in order %d",
  async (order) => {
    const fixed = {
      RotationOffset: [0.1, 0.2, 0.3],
      RotationPivot: [1, -0.5, 0.25],
      ScalingOffset: [-0.3, 0, 0.2],
      ScalingPivot: [0.5, 0.5, -1],
      PreRotation: [10, 20, 30],
      PostRotation: [-40, 15, 5],
    }
    const [translation, rotation, scaling] = [
      [2, 3, -1],
      [200, -80, 130],
      [2, 0.5, 1.5],
    ]
    const file = new FbxFile()
    const [layer, bone] = [
      file.layer(),
      file.node('Bone', { ...fixed, RotationActive: 1, RotationOrder: order }),
    ]
    file.animate(layer, bone, 'Lcl Translation', growTo(translation))
    file.animate(layer, bone, 'Lcl Rotation', growTo(rotation))
    file.animate(layer, bone, 'Lcl Scaling', growTo(scaling))
    const model = await open(file)

    for (const time of [0.13, 0.5, 0.81]) {
      const expected = product(
        ...[partWay(translation, time), fixed.RotationOffset, fixed.RotationPivot].map((by) => move(by)),
        turn(fixed.PreRotation),
        turn(partWay(rotation, time), order),
        turn(fixed.PostRotation).invert(),
        move(fixed.RotationPivot, -1),
        move(fixed.ScalingOffset),
        move(fixed.ScalingPivot),
        scale(partWay(scaling, time)),
        move(fixed.ScalingPivot, -1),
      )
      expectNumbers(pose(model, time).matrix('Bone').elements, expected.elements, 2.5)
    }
  },
)

test('angles come back from a quaternion as the same rotation, in gimbal lock too', () => {
  for (const [index, order] of ORDERS.entries()) {
    for (const middle of [-90, -35, 90, 170]) {
      const angles = Object.assign([], { [order[0]]: 25, [order[1]]: middle, [order[2]]: -140 })
      const back: number[] = []
      toEuler(back, fromEuler([], angles, order), order)
      expectNumbers(turn(back, index).elements, turn(angles, index).elements)
    }
  }
})

test("a node's order and pre-rotation count only where rotation is active, by itself or by the file's default", async () => {
  const file = new FbxFile()
  const template: Tree = ['Properties70', [], [['P', ['RotationActive', 'bool', '', '', 0]]]]
  file.sections.push([
    'Definitions',
    [],
    [['ObjectType', ['Model'], [['PropertyTemplate', ['FbxNode'], [template]]]]],
  ])
  const properties = { PreRotation: [0, 90, 0], RotationOrder: 5, 'Lcl Rotation': [90, 0, 90] }
  file.node('Idle', properties)
  file.node('Active', { ...properties, RotationActive: 1 })
  const { matrix } = pose(await open(file))
  expectNumbers(matrix('Idle').elements, turn([90, 0, 90]).elements)
  expectNumbers(matrix('Active').elements, product(turn([0, 90, 0]), turn([90, 0, 90], 5)).elements)
})

test('a geometric transform moves the mesh of one instance, and not its children', async () => {
  const file = new FbxFile()
  const geometry = file.geometry()
  const geometric = {
    GeometricTranslation: [5, 0, 0],
    GeometricScaling: [2, 2, 2],
    GeometricRotation: [0, 0, 90],
  }
  const moved = file.mesh('Moved', geometric, 0n, geometry)
  file.node('Child', { 'Lcl Translation': [1, 0, 0] }, moved)
  file.mesh('Plain', {}, 0n, geometry)
  file.animate(file.layer(), moved, 'Lcl Rotation', { Z: line(0, 0, 1, 90) })
  const { vertices, point } = pose(await open(file), 1)
  expectNumbers(vertices(0).subarray(0, 3), [-2, 5, 0])
  expectNumbers(vertices(1).subarray(0, 3), [1, 0, 0])
  expectNumbers(point('Child'), [0, 1, 0])
})

test('a mirroring geometric transform keeps the faces outwards', async () => {
  const file = new FbxFile()
  file.mesh('Mirrored', { GeometricScaling: [-1, 1, 1] })
  const { geometry } = (await open(file)).scene.getObjectByName('Mirrored') as Mesh
  expectNumbers(geometry.attributes.position.array, [-1, 0, 0, 0, 0, 1, 0, 1, 0])
})

test('a Z-up file is stood upright, and its one root keeps its own rotation', async () => {
  const file = new FbxFile()
  file.settings.UpAxis = 2
  const root = file.node('Root', { 'Lcl Rotation': [0, 0, 90] }, 0n, 'Null')
  file.node('Tip', { 'Lcl Translation': [1, 0, 2] }, root)
  expectNumbers(pose(await open(file)).point('Tip'), [0, 2, -1])
})

test("bones rest as they are saved, whatever the file's bind pose says", async () => {
  const file = new FbxFile()
  const bone = file.node('Bone', { 'Lcl Translation': [0, 1, 0] })
  const matrix = Float64Array.from(move([9, 9, 9]).elements)
  file.add('Pose', '', 'BindPose', {}, [
    ['NbPoseNodes', [1]],
    [
      'PoseNode',
      [],
      [
        ['Node', [bone]],
        ['Matrix', [matrix]],
      ],
    ],
  ])
  expectNumbers(pose(await open(file)).point('Bone'), [0, 1, 0])
})

describe("a child takes its parent's scale", () => {
  const [offset, angles, own] = [
    [1, 2, 0],
    [0, 30, 60],
    [1, 1.5, 1],
  ]
  const child = (InheritType: number): Properties => ({
    InheritType,
    'Lcl Translation': offset,
    'Lcl Rotation': angles,
    'Lcl Scaling': own,
  })
  const scaledOffset = (by: number[]) => move(offset.map((value, i) => value * by[i]))
  const WAYS: [string, number, (above: number[]) => Matrix4][] = [
    [
      'along its own axes',
      0,
      (above) => product(scaledOffset(above), turn(angles), scale(above), scale(own)),
    ],
    ["along the parent's axes", 1, (above) => product(scale(above), move(offset), turn(angles), scale(own))],
    ['in its position alone', 2, (above) => product(scaledOffset(above), turn(angles), scale(own))],
  ]

  test.each(WAYS)('%s', async (_, type, expected) => {
    for (const target of [
      [3, 3, 3],
      [3, 0.5, -2],
    ]) {
      const file = new FbxFile()
      const parent = file.node('Parent')
      file.node('Child', child(type), parent)
      file.animate(file.layer(), parent, 'Lcl Scaling', growTo(target))
      const model = await open(file)
      for (const time of [0, 0.2, 0.77, 1]) {
        expectNumbers(
          pose(model, time).matrix('Child').elements,
          expected(partWay(target, time)).elements,
          2.5,
        )
      }
      expect(model.boneNames).toEqual(['Parent', 'Child'])
    }
  })

  test('with no helper between them where that scale is even', async () => {
    const file = new FbxFile()
    file.node('Child', { InheritType: 2 }, file.node('Parent', { 'Lcl Scaling': [2, 2, 2] }))
    const model = await open(file)
    const size = new Vector3()
    pose(model).matrix('Child').decompose(new Vector3(), new Quaternion(), size)
    expectNumbers(size.toArray(), [1, 1, 1])
    expect(model.rig.parents[model.rig.indexOf('Child')]).toBe(model.rig.indexOf('Parent'))
  })

  test("and a compensating one still takes its grandparent's", async () => {
    const file = new FbxFile()
    const top = file.node('Top', { 'Lcl Scaling': [2, 3, 4] })
    const middle = file.node(
      'Middle',
      { InheritType: 0, 'Lcl Scaling': [5, 5, 5], 'Lcl Rotation': [0, 0, 90] },
      top,
    )
    file.node('Tip', { InheritType: 2, 'Lcl Translation': [1, 0, 0] }, middle)
    const expected = product(turn([0, 0, 90]), move([10, 0, 0]), scale([2, 3, 4]))
    expectNumbers(pose(await open(file)).matrix('Tip').elements, expected.elements, 4)
  })

  test('and a compensating one keeps its size where the parent has none', async () => {
    const file = new FbxFile()
    const parent = file.node('Parent')
    file.node('Child', { InheritType: 2, 'Lcl Translation': [1, 0, 0] }, parent)
    file.animate(file.layer(), parent, 'Lcl Scaling', growTo([0, 0, 0]))
    expectNumbers(pose(await open(file), 1).point('Child', [0, 1, 0]), [0, 1, 0], 3)
  })
})
