import { Matrix4, PerspectiveCamera, Scene, Vector3, type WebGLRenderer } from 'three'
import { expect, test } from 'vitest'
import { parseModel, Stage } from 'react-three-sinew/three'
import { near } from './open'
import { encode, triangle } from './write-model'

/** In our axes: up by 5, a quarter turn about Y (which takes +Z to +X), and twice the size. */
const moves = (scale: number) => `Translation 1 { Linear, 1000: { 0, 0, 5 }, }
  Rotation 1 { Linear, 1000: { 0, 0, 0.7071068, 0.7071068 }, }
  Scaling 1 { Linear, 1000: { ${scale}, ${scale}, ${scale} }, }`

/** A root that moves, a flagged child 1 in front of it, and a tip 1 in front of that. */
async function spawn(flags: string, scale = 2, parent = 0) {
  const nodes = `Bone "Root" { ObjectId 0, ${moves(scale)} }
    Bone "Child" { ObjectId 1, Parent ${parent}, ${flags} } Bone "Tip" { ObjectId 2, Parent 1, }`
  const text = triangle({ nodes, pivots: '{ 0, 0, 0 }, { 1, 0, 0 }, { 2, 0, 0 },' })
  const stage = new Stage()
  const character = stage.spawn(await parseModel(encode(text)))
  const scene = new Scene().add(character.object)
  character.play('Stand')
  stage.animate(0.5)
  const column = (bone: string, index: number) =>
    new Vector3().setFromMatrixColumn(character.boneMatrix(bone, new Matrix4()), index).toArray()
  const drawFrom = (x: number, y: number, z: number) => {
    const camera = new PerspectiveCamera()
    camera.position.set(x, y, z)
    camera.lookAt(0, 0, 0)
    for (const each of [camera, scene]) each.updateMatrixWorld()
    const [mesh] = character.object.children
    Reflect.apply(mesh.onBeforeRender, mesh, [{} as WebGLRenderer, scene, camera])
  }
  return { stage, character, column, drawFrom }
}

test.each([
  ['', [2, 5, 0], [4, 5, 0]],
  ['DontInherit { Rotation },', [2, 5, 0], [2, 5, 2]],
  ['DontInherit { Scaling },', [2, 5, 0], [3, 5, 0]],
  ['DontInherit { Translation },', [0, 0, 1], [2, 0, 1]],
  ['DontInherit { Translation, Rotation, Scaling },', [0, 0, 1], [0, 0, 2]],
  ['Billboarded,', [2, 5, 0], [4, 5, 0]],
])('with %j and no camera, the child is at %j and its own child at %j', async (flags, child, tip) => {
  const { column } = await spawn(flags)
  expect([column('Child', 3), column('Tip', 3)]).toEqual([near(child), near(tip)])
})

test('a billboard faces each camera that draws it, keeps its size, and takes its children along', async () => {
  const { column, drawFrom } = await spawn('Billboarded,')
  drawFrom(0, 30, -40)
  expect([column('Child', 3), column('Tip', 3)]).toEqual([near([2, 5, 0]), near([2, 6.2, -1.6])])
  drawFrom(-50, 0, 0)
  expect(column('Tip', 3)).toEqual(near([0, 5, 0]))
})

test('a billboard allows for how the character is turned', async () => {
  const { character, column, drawFrom } = await spawn('Billboarded,')
  character.object.rotation.y = Math.PI
  character.object.scale.setScalar(0.02)
  drawFrom(0, 0, 50)
  expect(column('Child', 2)).toEqual(near([0, 0, -2]))
})

test.each([
  ['Z', [-30, 99, -40], 1, [0, 2, 0], 2, [-1.2, 0, -1.6]],
  ['Y', [-30, 40, 99], 0, [0, 0, -2], 2, [-1.2, 1.6, 0]],
  ['X', [99, 30, 40], 2, [2, 0, 0], 0, [0, 1.2, 1.6]],
])(
  'a billboard locked to %s spins about that axis alone',
  async (lock, [x, y, z], axis, kept, side, shown) => {
    const { column, drawFrom } = await spawn(`BillboardedLock${lock},`)
    drawFrom(x, y, z)
    expect([column('Child', axis), column('Child', side)]).toEqual([near(kept), near(shown)])
  },
)

test.each(['Billboarded,', 'BillboardedLockZ,'])(
  '%s under a parent scaled to nothing stays nothing',
  async (flags) => {
    const { column, drawFrom } = await spawn(flags, 0)
    drawFrom(0, 30, 40)
    expect(column('Tip', 3)).toEqual(near([0, 5, 0]))
  },
)

test('a billboard with no parent turns in place, and turns nothing else', async () => {
  const { column, drawFrom } = await spawn('Billboarded,', 2, -1)
  drawFrom(-50, 0, 0)
  expect([column('Child', 3), column('Tip', 3)]).toEqual([near([0, 0, 1]), near([-1, 0, 1])])
  expect(column('Root', 2)).toEqual(near([2, 0, 0]))
})

test('a distant model with a billboard is posed as seldom as any other', async () => {
  const { stage, character, drawFrom } = await spawn('Billboarded,')
  character.fullRateDistance = 10
  character.addTrack({
    target: 'Tip',
    property: 'position',
    sequence: { times: [0, 9], values: [0, 0, 0, 9, 0, 0] },
  })
  const before = []
  for (let frame = 0; frame < 20; frame++) {
    before.push(character.renderer.version)
    stage.animate(0.5 + frame / 100)
    drawFrom(0, 0, 35)
  }
  // 35 away is within 4 times the distance, so 16 frames hold 4 poses.
  expect(character.renderer.version - before[4]).toBe(4)
})
