import { Object3D, Quaternion, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { Clip } from '../../src/core/clip'
import { clipFor } from '../../src/core/humanoid/retarget'
import { figure, flail, LIMBS, motion, turn, widestAngle } from './figures'

const play = (source, clip, target, time) => {
  source.pose(clip, time)
  target.pose(clipFor(clip, target.rig), time)
}
const aPose = ({ leftUpperArm, rightUpperArm, leftLowerArm, rightLowerArm }) => {
  leftUpperArm.rotation.z = -(rightUpperArm.rotation.z = 0.8)
  leftLowerArm.rotation.y = -(rightLowerArm.rotation.y = 0.5)
}
const insertAbove = (node, name) => {
  const between = Object.assign(new Object3D(), { name })
  between.position.copy(node.position).multiplyScalar(0.5)
  node.parent.add(between)
  return between.attach(node)
}
const crouch = {
  hips: new Vector3(0, 0.58, 0),
  ...Object.fromEntries(
    ['left', 'right'].flatMap((side) => [
      [`${side}UpperLeg`, turn(1, 0, 0, -60)],
      [`${side}LowerLeg`, turn(1, 0, 0, 120)],
      [`${side}Foot`, turn(1, 0, 0, -60)],
    ]),
  ),
}
const zUp = turn(1, 0, 0, 90)
const backwards = turn(0, 1, 0, 180)
const turnedBy = (q) => (_, root) => root.quaternion.copy(q)

const BUILDS = [
  ['in centimetres', { size: 100 }],
  ['with other bone axes', { axes: 3 }],
  ['in an A-pose with bent elbows', { shape: aPose, axes: 5 }],
  ['with Z up', { shape: turnedBy(zUp), axes: 1 }, zUp],
  ['facing -Z', { shape: turnedBy(backwards), axes: 2 }, backwards],
  ['facing a corner', { shape: turnedBy(turn(0, 1, 0, 45)), axes: 2 }, turn(0, 1, 0, 45)],
  ['under a scaled root', { size: 90, finish: (_, root) => root.scale.setScalar(0.01) }],
  [
    'with one spine bone and no neck or shoulders',
    { without: ['chest', 'upperChest', 'neck', 'leftShoulder', 'rightShoulder'] },
  ],
  [
    'with twist bones in its limbs',
    { axes: 4, finish: (parts) => LIMBS.forEach(([from, to]) => insertAbove(parts[to], `${from}Twist`)) },
  ],
  [
    'whose legs hang from its spine',
    { finish: (parts) => ['left', 'right'].forEach((side) => parts.spine.attach(parts[`${side}UpperLeg`])) },
  ],
]

describe.each(BUILDS)('a rig %s', (_, build, facing = new Quaternion()) => {
  const plain = figure({ size: 0.7 })
  const other = figure(build)

  test.each([0, 0.37, 1])('follows the limbs of a plain one at %d s', (time) => {
    play(plain, flail(plain), other, time)
    expect(widestAngle(plain, other, facing)).toBeLessThan(0.2)
  })

  test.each([0, 0.37, 1])('leads the limbs of a plain one at %d s', (time) => {
    play(other, flail(other), plain, time)
    expect(widestAngle(plain, other, facing)).toBeLessThan(0.2)
  })
})

test('hips at 90 of 100 cm put hips of 0.8 m at 0.72 m, however often it is asked while crouched', () => {
  const source = figure({ size: 100 })
  const target = figure({ size: 0.8 })
  for (let i = 0; i < 10; i++) {
    play(source, motion(source, { hips: new Vector3(0, 90, 0) }), target, 1)
    expect(target.at('hips').y).toBeCloseTo(0.72, 9)
  }
})

test('travel is scaled by the height of the hips, and goes the way that the target faces', () => {
  const source = figure({ size: 100 })
  const target = figure({ size: 0.5, shape: turnedBy(backwards), axes: 1 })
  play(source, motion(source, { hips: new Vector3(40, 130, 200) }), target, 1)
  expect(target.at('hips').distanceTo(new Vector3(-0.2, 0.65, -1))).toBeLessThan(1e-6)
})

test('a root bone that moves and turns takes the hips of a rig without one along', () => {
  const source = figure({ finish: (parts, root) => (parts.root = Object.assign(root, { name: 'root' })) })
  const target = figure({ size: 2 })
  play(source, motion(source, { root: [new Vector3(0, 0, 3), turn(0, 1, 0, 90)] }), target, 1)
  expect(target.at('hips').distanceTo(new Vector3(0, 2, 6))).toBeLessThan(1e-6)
  expect(target.direction(['leftFoot', 'leftToes']).x).toBeCloseTo(0.13 / Math.hypot(0.13, 0.08))
})

test('feet stay on the floor in a crouch on legs of other proportions', () => {
  const source = figure()
  const shortLegs = (parts) => {
    parts.hips.position.y -= 0.4
    for (const side of ['left', 'right'])
      parts[`${side}LowerLeg`].position.y = parts[`${side}Foot`].position.y = -0.22
  }
  const target = figure({ shape: shortLegs, axes: 2 })
  play(source, motion(source, crouch), target, 1)
  expect(source.at('leftFoot').y).toBeCloseTo(0.1, 6)
  expect(target.at('leftFoot').y).toBeCloseTo(0.1, 6)
  expect(target.at('rightToes').y).toBeCloseTo(0.02, 6)
})

test('a capture whose hips rest at the origin, over splayed legs, stands on the floor with flat feet', () => {
  const source = figure({
    size: 17,
    shape: ({ hips, leftUpperLeg, rightUpperLeg }) => {
      hips.position.y = 0
      rightUpperLeg.rotation.z = -(leftUpperLeg.rotation.z = Math.PI / 9)
    },
  })
  const target = figure()
  const hold = (part, property, values) => ({ target: part, property, sequence: { times: [0], values } })
  const channels = [
    hold('hips', 'position', [0, 40, 0]),
    hold('leftUpperLeg', 'quaternion', [0, 0, 0, 1]),
    hold('rightUpperLeg', 'quaternion', [0, 0, 0, 1]),
    hold('leftFoot', 'quaternion', [0, 0, 0, 1]),
  ]
  play(source, new Clip({ rig: source.rig, channels }), target, 0)
  expect(target.at('leftFoot').distanceTo(new Vector3(0.1, 0.1, 0))).toBeLessThan(1e-6)
  expect(target.rotation('leftFoot').angleTo(new Quaternion())).toBeLessThan(1e-5)
})

test('a capture stands where its feet mostly are, despite a dip, and keeps its jumps', () => {
  const source = figure({ shape: ({ hips }) => (hips.position.y = 0) })
  const target = figure({ size: 2 })
  const levels = [3, 2.95, 3, 3, 3.49, 3, 3]
  const sequence = { times: levels.map((_, i) => i / 30), values: levels.flatMap((y) => [0, y, 0]) }
  const clip = new Clip({ rig: source.rig, channels: [{ target: 'hips', property: 'position', sequence }] })
  const hips = sequence.times.map((time) => (play(source, clip, target, time), target.at('hips').y))
  // The jump is half of the 0.98 from the source's hips to its toes.
  expect(hips).toEqual([2, 2, 2, 2, 3, 2, 2].map((y) => expect.closeTo(y, 6)))
})

test('a palm that rests facing forwards turns down with the source, and fingers point the same way', () => {
  const source = figure()
  const shape = ({ leftHand, leftIndexProximal }) => {
    leftHand.rotation.x = -1.4
    leftIndexProximal.rotation.z = -0.6
  }
  const target = figure({ size: 2, axes: 6, shape })
  play(source, flail(source), target, 1)
  const hand = ['Hand MiddleProximal', 'IndexProximal LittleProximal', 'IndexProximal IndexIntermediate']
  const spans = hand.map((ends) => ends.split(' ').map((end) => `left${end}`))
  expect(widestAngle(source, target, undefined, spans)).toBeLessThan(0.2)
})

test('a short spine carries its shoulders as a long one does', () => {
  const source = figure()
  const target = figure({ without: ['chest', 'upperChest'] })
  const twist = turn(0, 1, 0, 20)
  play(source, motion(source, { spine: twist, chest: twist, upperChest: twist }), target, 1)
  expect(target.direction(['rightShoulder', 'leftShoulder']).x).toBeCloseTo(Math.cos(Math.PI / 3), 6)
})

test('feet that hang from the root stay at the ends of their legs', () => {
  const source = figure()
  const target = figure({
    size: 2,
    finish: ({ leftFoot, rightFoot }, root) => root.attach(leftFoot).attach(rightFoot),
  })
  play(source, motion(source, { hips: new Vector3(1, 1.5, 0), leftUpperLeg: turn(1, 0, 0, -90) }), target, 1)
  expect(target.at('leftFoot').distanceTo(source.at('leftFoot').multiplyScalar(2))).toBeLessThan(1e-6)
  expect(target.at('rightFoot').distanceTo(source.at('rightFoot').multiplyScalar(2))).toBeLessThan(1e-6)
})

test('a mirrored model moves as the mirror image', () => {
  const source = figure()
  const target = figure({ size: 2, axes: 1, finish: (_, root) => (root.scale.x = -1) })
  play(source, flail(source), target, 1)
  expect(
    target
      .direction(LIMBS[1])
      .multiply(new Vector3(-1, 1, 1))
      .angleTo(source.direction(LIMBS[1])),
  ).toBeLessThan(1e-3)
})

test('stepped keys still jump', () => {
  const source = figure()
  const target = figure({ size: 2 })
  const clip = motion(source, { leftUpperArm: turn(0, 0, 1, 90) }, 'step')
  play(source, clip, target, 0.9999)
  expect(target.direction(LIMBS[0]).x).toBeCloseTo(1, 6)
  play(source, clip, target, 1)
  expect(target.direction(LIMBS[0]).y).toBeCloseTo(1, 6)
})

test('a clip for one arm moves only that arm', () => {
  const source = figure()
  const { rig } = figure({ size: 2, shape: aPose })
  const { channels } = clipFor(motion(source, { leftUpperArm: turn(0, 0, 1, 90) }), rig)
  expect(channels.map(({ target }) => rig.names[target])).toEqual(['leftUpperArm', 'leftLowerArm'])
})

test.each([
  [
    'a bone of no length',
    {
      shape: ({ leftLowerArm, leftFoot }) =>
        [leftLowerArm, leftFoot].forEach((node) => node.position.set(0, 0, 0)),
    },
  ],
  ['a scale of zero', { finish: ({ chest }) => chest.scale.setScalar(0) }],
])('%s on either side leaves the other limbs right', (_, build) => {
  const [sound, odd] = [figure({ size: 2 }), figure(build)]
  for (const [source, target] of [
    [sound, odd],
    [odd, sound],
  ]) {
    play(source, flail(source), target, 0.5)
    expect(widestAngle(source, target, undefined, LIMBS.slice(6))).toBeLessThan(0.2)
  }
})
