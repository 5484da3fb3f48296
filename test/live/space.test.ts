import { VRMHumanoidLoaderPlugin } from '@pixiv/three-vrm'
import { Hand, Pose } from 'kalidokit/dist/kalidokit.es.js'
import { Matrix4, Quaternion, Vector3 } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { expect, test } from 'vitest'
import { mannequin } from 'react-three-sinew/mannequin'
import { LivePose, Rig, toModel } from 'react-three-sinew/three'
import { expectClose } from '../support/close'
import { corpusTest, readCorpus } from '../support/corpus'
import { degreesBetween, direction, euler, localTurn, open, positionOf, rotationOf, spawn } from './posing'

async function theirHumanoid(file) {
  const loader = new GLTFLoader()
    .register((parser) => new VRMHumanoidLoaderPlugin(parser))
    .register(() => ({ name: 'no textures', loadTexture: async () => null }))
  const { scene, userData } = await loader.parseAsync(readCorpus(file).buffer, '')
  const humanoid = userData.vrmHumanoid
  const update = () => (humanoid.update(), scene.updateMatrixWorld(true))
  return { humanoid, update, names: Object.keys(humanoid.humanBones) }
}

function expectSameBones(hero, { humanoid, names, update }) {
  update()
  for (const name of names)
    expectClose(
      hero.boneMatrix(name, new Matrix4()).elements,
      humanoid.getRawBoneNode(name).matrixWorld.elements,
      1e-4,
    )
}

corpusTest.each([
  ['avatars/Godette_vrm_v4.vrm', 'vrm0'],
  ['vrm/cool_loops.vrm', 'vrm0'],
  ['vrm/cryptovoxels.vrm', 'vrm0'],
  ['avatars/VRMC_materials_mtoon_UV_Animation_Test.vrm', 'vrm1'],
  ['vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm', 'vrm1'],
])("%s takes a pose as three-vrm's normalised humanoid does", async (file, axes) => {
  const theirs = await theirHumanoid(file)
  const pose = Object.fromEntries(
    theirs.names.map((name, i) => [
      name,
      { rotation: euler(Math.sin(i), Math.cos(3 * i), Math.sin(7 * i)).toArray() },
    ]),
  )
  theirs.humanoid.setNormalizedPose({ ...pose, hips: { ...pose.hips, position: [0.1, -0.2, 0.3] } })
  const { hero, after } = spawn(await open(file))
  const stream = theirs.humanoid.getNormalizedPose()
  const live = new LivePose(hero, { bones: stream, axes })
  after(0)
  expectSameBones(hero, theirs)

  // By default a stream faces +Z, and three-vrm's own VRMA player negates x and z for a 0.x model.
  live.dispose()
  const turned = ([x, y, z, ...w]) => (axes === 'vrm0' ? [-x, y, -z, ...w] : [x, y, z, ...w])
  const entries = Object.entries(stream).map(([name, { rotation, position }]) => [
    name,
    { rotation: turned(rotation), position: turned(position) },
  ])
  new LivePose(hero, { bones: Object.fromEntries(entries) })
  expectSameBones(hero, theirs)
})

const STREAM = {
  hips: euler(0.1, 0.5, 0),
  spine: euler(0.2, 0, 0.1),
  chest: euler(0, -0.3, 0),
  upperChest: euler(0.1, 0.2, -0.2),
  neck: euler(0.2, 0.4, 0),
  leftShoulder: euler(0, 0, 0.2),
  leftUpperArm: euler(0.3, -0.4, -1),
  leftLowerArm: euler(0, -1.2, 0),
  rightShoulder: euler(0, 0, 0),
  rightUpperArm: euler(0, 0.3, -0.8),
  rightLowerArm: euler(0, 0, 0),
  leftUpperLeg: euler(-1, 0, 0.2),
  leftLowerLeg: euler(1.3, 0, 0),
}

/** Where a limb that lies along `axis` in the T-pose points, by the product of the rotations down to it. */
const pointing = (axis, chain) =>
  new Vector3(...axis).applyQuaternion(
    chain.reduce((all, name) => all.multiply(STREAM[name]), new Quaternion()),
  )

function expectLimbs(hero, facing) {
  const trunk = ['hips', 'spine', 'chest', 'upperChest']
  const limbs = [
    ['leftUpperArm', 'leftLowerArm', [1, 0, 0], [...trunk, 'leftShoulder']],
    ['leftLowerArm', 'leftHand', [1, 0, 0], [...trunk, 'leftShoulder', 'leftUpperArm']],
    ['rightUpperArm', 'rightLowerArm', [-1, 0, 0], trunk],
    ['leftUpperLeg', 'leftLowerLeg', [0, -1, 0], ['hips']],
    ['leftLowerLeg', 'leftFoot', [0, -1, 0], ['hips', 'leftUpperLeg']],
  ]
  for (const [from, to, axis, above] of limbs) {
    if (hero.rig.findBone(to) < 0) continue
    const wanted = pointing(axis, [...above, from]).applyAxisAngle(new Vector3(0, 1, 0), facing)
    expect(degreesBetween(direction(hero, from, to), wanted), from).toBeLessThan(1)
  }
}

corpusTest.each([
  ['gltf/Xbot.glb', 'in a T', 0],
  ['gltf/Soldier.glb', 'facing -Z', Math.PI],
  ['gltf/brunette-t.glb', 'from Ready Player Me', 0],
  ['gltf/RiggedFigure.glb', 'in an A, with no shoulders', 0],
  ['gltf/CesiumMan.glb', 'facing +X', Math.PI / 2],
  ['gltf/KayKit_Knight.glb', 'with no neck', 0],
  ['fbx/pab/arnaud.fbx', 'with legs on the spine and arms on the neck', 0],
  ['fbx/kenney/maya_kenney_character_7700_binary.fbx', 'saved in a pose', 0],
  ['gltf/RobotExpressive.glb', 'with IK feet', 0],
  ['rigs/platformer.glb', 'with IK feet', 0],
])('one stream points the limbs of %s, %s, the same way', async (file, _, facing) => {
  const { hero, after } = spawn(await open(file))
  new LivePose(hero, { bones: STREAM })
  after(0)
  expectLimbs(hero, facing)
})

test('a rig in an A-pose with names of its own is straightened, and its hips travel by its size', () => {
  const side = (name, x) => [
    { name: `${name} 1`, parent: 'b', position: [20 * x, 40, 0], quaternion: euler(0.4, 0, -x).toArray() },
    {
      name: `${name} 2`,
      parent: `${name} 1`,
      position: [30 * x, 0, 0],
      quaternion: euler(0, -0.3 * x, 0).toArray(),
    },
    { name: `${name} 3`, parent: `${name} 2`, position: [25 * x, 0, 0] },
    { name: `${name} 4`, parent: 'a', position: [10 * x, 0, 0] },
    { name: `${name} 5`, parent: `${name} 4`, position: [3 * x, -40, 0] },
    { name: `${name} 6`, parent: `${name} 5`, position: [3 * x, -40, 0] },
  ]
  const trunk = [
    { name: 'a', position: [0, 85, 0] },
    { name: 'b', parent: 'a', position: [0, 10, 0] },
    { name: 'c', parent: 'b', position: [0, 55, 0] },
  ]
  const limbs = ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot'].flatMap((part, i) => [
    [`left${part}`, `p ${i + 1}`],
    [`right${part}`, `q ${i + 1}`],
  ])
  const humanoid = { hips: 'a', spine: 'b', head: 'c', ...Object.fromEntries(limbs) }
  const bones = [...trunk, ...side('p', 1), ...side('q', -1)]
  const { hero } = spawn(toModel(new Rig({ bones, humanoid })))
  const hips = { rotation: STREAM.hips, position: [0.1, -0.2, 0.4] }
  new LivePose(hero, { bones: { ...STREAM, hips }, hipsHeight: 1 })
  expectLimbs(hero, 0)
  expectClose(positionOf(hero, 'hips').toArray(), [8.5, 85 - 17, 34], 1e-4)
})

/** MediaPipe's 33 landmarks of somebody who holds the right arm up and the left one out. Y is down. */
function landmarks() {
  const points = {
    ...{ 11: [0.2, -0.5], 13: [0.5, -0.48], 15: [0.75, -0.46], 17: [0.85, -0.45], 19: [0.85, -0.47] },
    ...{ 12: [-0.2, -0.5], 14: [-0.35, -0.75], 16: [-0.4, -1], 18: [-0.42, -1.1], 20: [-0.4, -1.1] },
    ...{ 23: [0.1, 0], 25: [0.1, 0.45], 27: [0.1, 0.9], 24: [-0.1, 0], 26: [-0.1, 0.45], 28: [-0.1, 0.9] },
  }
  return Array.from({ length: 33 }, (_, i) => {
    const [x, y] = points[i] ?? [0, -0.7]
    return { x, y, z: 0.01 * Math.sin(i), visibility: 1 }
  })
}

function solveWithKalidokit() {
  const world = landmarks()
  const image = world.map(({ x, y }) => ({ x: 0.5 + x / 3, y: 0.5 + y / 3, z: 0 }))
  const hand = Array.from({ length: 21 }, (_, i) => ({
    x: i / 20,
    y: Math.sin(i) / 9,
    z: Math.cos(i * i) / 9,
  }))
  return { ...Pose.solve(world, image), ...Hand.solve(hand, 'Left') }
}

corpusTest("Kalidokit's results pose a VRM 0.x as setting them on three-vrm's bones does", async () => {
  const solved = solveWithKalidokit()
  const theirs = await theirHumanoid('vrm/cool_loops.vrm')
  const renamed = {
    LeftWrist: 'leftHand',
    LeftThumbProximal: 'leftThumbMetacarpal',
    LeftThumbIntermediate: 'leftThumbProximal',
  }
  for (const [name, value] of Object.entries(solved)) {
    const { x, y, z } = value.rotation ?? value
    const node = theirs.humanoid.getNormalizedBoneNode(renamed[name] ?? name[0].toLowerCase() + name.slice(1))
    node.rotation.set(x, y, z)
  }
  const { hero, warnings } = spawn(await open('vrm/cool_loops.vrm'))
  new LivePose(hero, { bones: solved })
  expectSameBones(hero, theirs)
  expect(warnings).toEqual([])
})

test("Kalidokit's results raise the mirrored arm of a character that faces +Z", () => {
  const { hero } = spawn(mannequin())
  new LivePose(hero, { bones: solveWithKalidokit() })
  expect(direction(hero, 'leftUpperArm', 'leftLowerArm').y).toBeGreaterThan(0.5)
  expect(Math.abs(direction(hero, 'rightUpperArm', 'rightLowerArm').y)).toBeLessThan(0.3)
})

const nod = euler(0.4, 0.3, -0.2)
const { x, y, z, w } = nod
const faceMatrix = new Matrix4().compose(new Vector3(1, 2, -40), nod, new Vector3(1.1, 1.1, 1.1))

test.each([
  ['a Quaternion', nod],
  ['a list', [x, y, z, w]],
  ['a typed array, not of unit length', Float32Array.of(2 * x, 2 * y, 2 * z, 2 * w)],
  ['Euler angles', { x: 0.4, y: 0.3, z: -0.2 }],
  ["MediaPipe's facial transformation matrix", { rows: 4, columns: 4, data: faceMatrix.toArray() }],
  ['a Matrix4', faceMatrix],
  ['a WebXR pose, which faces -Z', { transform: { orientation: { x: -x, y, z: -z, w } } }],
])('a head turns by %s', (_, head) => {
  const { hero } = spawn(mannequin())
  new LivePose(hero, { bones: { head } })
  expect(degreesBetween(localTurn(hero, 'head'), nod)).toBeLessThan(0.05)
})

corpusTest.each(['left', 'right'])('a WebXR %s hand bends the fingers, however it is held', async (side) => {
  const { hero } = spawn(await open('gltf/Xbot.glb'))
  // A joint's -Z is along its bone and its -Y out of the palm, so a finger curls about -X.
  const held = euler(0.7, -1.1, 2)
  const at = (curl) => held.clone().multiply(euler(-curl, 0, 0))
  const joints = {
    wrist: { quaternion: held, visible: true },
    'index-finger-phalanx-proximal': { quaternion: at(Math.PI / 4), visible: true },
    'index-finger-phalanx-intermediate': { transform: { orientation: at(Math.PI / 2) } },
    'pinky-finger-phalanx-proximal': { quaternion: at(1), visible: false },
    'thumb-metacarpal': { quaternion: held, visible: true },
  }
  const little = rotationOf(hero.localMatrix(`${side}LittleProximal`, new Matrix4()))
  new LivePose(hero, { bones: { [`${side}Hand`]: joints } })
  const out = side === 'left' ? 1 : -1
  const along = (from, to, ...wanted) =>
    degreesBetween(direction(hero, side + from, side + to), new Vector3(...wanted))
  expect(along('IndexProximal', 'IndexIntermediate', out, -1, 0)).toBeLessThan(3)
  expect(along('IndexIntermediate', 'IndexDistal', 0, -1, 0)).toBeLessThan(3)
  expect(along('ThumbMetacarpal', 'ThumbProximal', out, 0, 0)).toBeLessThan(3)
  expect(degreesBetween(localTurn(hero, `${side}LittleProximal`), little)).toBeLessThan(0.05)
})
