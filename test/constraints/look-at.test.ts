import { Bone, Group, Object3D, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { mannequin } from 'react-three-sinew/mannequin'
import { LookAt, parseModel, Rig } from 'react-three-sinew/three'
import { humanoidOf } from '../../src/core/humanoid/humanoid'
import { corpusTest, readCorpus } from '../support/corpus'
import {
  allMatrices,
  carried,
  DEGREE,
  greatestGap,
  localRotation,
  quaternionOf,
  spawn,
  spawnChain,
  worldPosition,
} from './figures'

const AHEAD = [0, 0, 1]
const missOf = (character, bone, target, ahead = AHEAD) =>
  carried(character, bone, ahead).angleTo(target.clone().sub(worldPosition(character, bone)))
const yawOf = (character, bone) =>
  Math.atan2(carried(character, bone, AHEAD).x, carried(character, bone, AHEAD).z)
const atYaw = (yaw, height = 1.33) => new Vector3(1000 * Math.sin(yaw), height, 1000 * Math.cos(yaw))

test('the head and each eye point at a near target while the body runs', () => {
  const hero = spawn(mannequin())
  hero.play('Run')
  const target = new Vector3(0.6, 1.7, 0.9)
  new LookAt(hero, { target })
  for (const time of [0, 0.2, 0.5]) {
    hero.animate(time)
    for (const bone of ['Head', 'LeftEye', 'RightEye']) expect(missOf(hero, bone, target)).toBeLessThan(1e-3)
  }
})

test('the turn is spread over the spine and the neck, and the legs stay', () => {
  const hero = spawn(mannequin())
  new LookAt(hero, { target: atYaw(1) })
  const yaws = ['LeftFoot', 'Spine', 'Spine1', 'Spine2', 'Neck', 'Head'].map((bone) => yawOf(hero, bone))
  expect(greatestGap(yaws, [0, 0.1, 0.2, 0.3, 0.55, 1])).toBeLessThan(1e-3)
})

test('shares of your own replace the default, and the weight scales the angle', () => {
  const hero = spawn(mannequin())
  new LookAt(hero, { target: atYaw(-1), spread: { Neck: 0.5, Spine: 0.25 }, eyes: [], weight: 0.4 })
  const yaws = ['Spine2', 'Neck', 'Head', 'LeftEye'].map((bone) => yawOf(hero, bone))
  expect(greatestGap(yaws, [-0.1, -0.3, -0.4, -0.4])).toBeLessThan(1e-3)
})

test('the head stops at its limit, and the eyes go further by theirs', () => {
  const hero = spawn(mannequin())
  const look = new LookAt(hero, { target: atYaw(2), maxAngle: 0.8, maxEyeAngle: 0.3 })
  expect(yawOf(hero, 'Head')).toBeCloseTo(0.8, 3)
  expect(yawOf(hero, 'LeftEye')).toBeCloseTo(1.1, 3)
  look.maxAngle = Math.PI
  look.target = atYaw(3)
  expect(yawOf(hero, 'Head')).toBeCloseTo(3, 3)
})

test('a limit counts from a rest pose that is half a turn round', () => {
  const turret = spawnChain([{ quaternion: [0, 1, 0, 0] }])
  const look = new LookAt(turret, { bone: 'b0', forward: [0, 0, 1], maxAngle: 45 * DEGREE })
  for (const [needed, given] of [
    [30, 30],
    [-30, -30],
    [60, 45],
  ]) {
    look.target = atYaw((180 + needed) * DEGREE, 0)
    expect(yawOf(turret, 'b0') / DEGREE).toBeCloseTo(given, 2)
  }
})

test('looking up and to the side keeps the eyes level', () => {
  const hero = spawn(mannequin())
  new LookAt(hero, { target: atYaw(1.1, 400) })
  expect(Math.abs(carried(hero, 'Head', [1, 0, 0]).y)).toBeLessThan(0.01)
})

test.each([
  ['level', (a) => [2 * Math.sin(a), 1.33, 2 * Math.cos(a)]],
  ['high', (a) => [Math.sin(a), 2.6, Math.cos(a)]],
  ['overhead', (a) => [0, 1.33 + 2 * Math.sin(a), 2 * Math.cos(a)]],
])('no bone jumps as a target circles behind: %s', (_, path) => {
  for (const maxAngle of [1.3, 2]) {
    const hero = spawn(mannequin())
    const look = new LookAt(hero, { maxAngle })
    let before
    for (let degrees = 0; degrees <= 360; degrees++) {
      look.target = path(degrees * DEGREE)
      const turns = ['Spine', 'Neck', 'Head', 'LeftEye'].map((bone) => localRotation(hero, bone))
      if (before)
        expect(Math.max(...turns.map((turn, i) => turn.angleTo(before[i])))).toBeLessThan(4 * DEGREE)
      before = turns
    }
  }
})

/** The mannequin's joints, turned as a whole, with other bone axes and under an odd root. */
function disguised(turn, scale) {
  const { names, parents, restMatrices } = mannequin().rig
  const whole = new Group()
  const nodes = names.map((name, i) => {
    const node = Object.assign(new Bone(), { name })
    node.position.fromArray(restMatrices, i * 16 + 12)
    node.quaternion.copy(quaternionOf(i, 2 * i, 3 * i))
    return node
  })
  whole.add(...nodes)
  nodes.forEach((node, i) => nodes[parents[i]]?.attach(node))
  const bones = nodes.map(({ name, position, quaternion }, i) => ({
    name,
    parent: parents[i] + 1,
    position: position.toArray(),
    quaternion: quaternion.toArray(),
  }))
  return new Rig({ bones: [{ quaternion: turn.toArray(), scale }, ...bones] })
}

test.each([
  ['faces -Z', quaternionOf(0, Math.PI, 0), [1, 1, 1]],
  ['has Z up, in centimetres', quaternionOf(Math.PI / 2, 0, 0), [100, 100, 100]],
  ['faces +X and is stretched', quaternionOf(0, Math.PI / 2, 0), [1.5, 1, 0.8]],
  ['is mirrored', new Quaternion(), [-1, 1, 1]],
])('a rig that %s looks the right way with no set-up', (_, turn, scale) => {
  const figure = spawn(disguised(turn, scale))
  const ahead = new Vector3(...AHEAD).applyQuaternion(turn).toArray()
  const target = new Vector3(2, 2, 3).multiply(new Vector3(...scale)).applyQuaternion(turn)
  new LookAt(figure, { target })
  expect(missOf(figure, 'Head', target, ahead)).toBeLessThan(1e-3)
  expect(missOf(figure, 'Neck', target, ahead)).toBeLessThan(0.4)
})

for (const [path, z] of [
  ['gltf/Soldier.glb', -1],
  ['gltf/Xbot.glb', 1],
  ['vrm/cool_loops.vrm', -1],
  ['gltf/Fox.glb', 1],
]) {
  corpusTest(`${path} looks the right way with no set-up`, async () => {
    const figure = spawn(await parseModel(readCorpus(path)))
    const head = humanoidOf(figure.rig).get('head')
    const target = worldPosition(figure, head).add(new Vector3(100, 50, 200 * z))
    new LookAt(figure, { target })
    expect(missOf(figure, head, target, [0, 0, z])).toBeLessThan(1e-3)
  })
}

test('a target on the head itself, or a character of no size, leaves the pose finite', () => {
  const hero = spawn(mannequin())
  const rest = allMatrices(hero)
  const look = new LookAt(hero, { target: hero.bone('Head'), eyes: [] })
  expect(greatestGap(allMatrices(hero), rest)).toBeLessThan(1e-6)
  look.target = new Object3D().translateX(5)
  hero.object.scale.setScalar(0)
  expect(greatestGap(allMatrices(hero), rest)).toBeLessThan(1e-6)
})

test.each([
  [{ bone: 'Haed' }, /Did you mean "Head"/],
  [{ spread: { LeftArm: 0.2 } }, /"LeftArm" is in `spread`/],
  [{ spread: { Neck: 0.8, Spine: 0.7 } }, /add up to 1.5/],
  [{ eyes: ['Hips'] }, /"Hips" is in `eyes`/],
  [{ forward: [0, 0, 0] }, /Give a direction/],
  [{ maxAngle: -1 }, /maxAngle is -1/],
  [{ target: [0, NaN, 0] }, /finite numbers/],
])('%j is refused, and nothing is added', (options, message) => {
  const hero = spawn(mannequin())
  expect(() => new LookAt(hero, options)).toThrow(message)
  expect(hero.modifiers).toEqual([])
})

test('a rig with no head asks for a bone', () => {
  expect(() => new LookAt(spawnChain([{}]))).toThrow(/Name one with `bone`/)
})
