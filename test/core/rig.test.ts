import { Matrix4, Quaternion, Vector3 } from 'three'
import { afterEach, expect, test } from 'vitest'
import { Rig, setLogger, Skeleton } from 'react-three-sinew/core'
import { expectClose, expectRefusal, turn } from '../support/close'
import { ramp, slide, xOf } from '../support/one-bone'
import { clipOf, skeletonOf } from './bones'

afterEach(() => setLogger())

const IDENTITY = new Matrix4().elements
// The child comes first, which a rig allows.
const bones = [
  { name: 'hand', parent: 'arm', position: [1, 0, 0], quaternion: turn('x', 30) },
  { name: 'arm', position: [0, 2, 0], quaternion: turn('z', 90), scale: [2, 3, 4] },
]
const compose = ({ position, quaternion, scale = [1, 1, 1] }) =>
  new Matrix4().compose(new Vector3(...position), new Quaternion(...quaternion), new Vector3(...scale))
const handAtRest = compose(bones[1]).multiply(compose(bones[0]))
const shift = (x, y) => new Matrix4().makeTranslation(x, y, 0)

test('inverse bind matrices are calculated from the rest pose', () => {
  const skeleton = new Skeleton(new Rig({ bones }))
  expectClose(skeleton.localMatrix('hand', []), compose(bones[0]).elements)
  expectClose(skeleton.boneMatrix('hand', new Float32Array(16)), handAtRest.elements)
  expectClose(skeleton.skinMatrix('hand', new Matrix4()).elements, IDENTITY)
})

test('supplied inverse bind matrices are used, and pose() returns to where they were bound', () => {
  const inverseBindMatrices = [shift(-3, -1).elements, shift(-3, 0).elements]
  const skeleton = new Skeleton(new Rig({ bones, inverseBindMatrices }))
  expectClose(skeleton.skinMatrix('hand', []), handAtRest.clone().multiply(shift(-3, -1)).elements)

  skeleton.play(clipOf(slide('arm', [0, 10])))
  skeleton.animate(0.5)
  skeleton.pose()
  expectClose(skeleton.boneMatrix('hand', []), shift(3, 1).elements)
  expectClose(skeleton.localMatrix('hand', []), shift(0, 1).elements)
  expectClose(skeleton.skinMatrix('hand', []), IDENTITY)
  skeleton.animate(0.5)
  expect(xOf(skeleton, 'arm')).toBe(5)
})

test('pose() finds a bind pose that is turned, stretched and mirrored', () => {
  const bound = compose({ position: [1, 2, 3], quaternion: turn('y', 70), scale: [2, -3, 4] })
  const skeleton = new Skeleton(
    new Rig({ bones: [{}], inverseBindMatrices: [bound.clone().invert().elements] }),
  )
  skeleton.pose()
  expectClose(skeleton.boneMatrix(0, []), bound.elements)
})

test('a list of inverse bind matrices of the wrong length warns, and is calculated instead', () => {
  const warnings = []
  setLogger((message) => warnings.push(message))
  const skeleton = new Skeleton(new Rig({ bones, inverseBindMatrices: [shift(9, 9).elements] }))
  expect(warnings).toEqual([expect.stringMatching(/2 bones and 1 inverse bind matrices/)])
  expectClose(skeleton.skinMatrix('hand', []), IDENTITY)
})

test('an inverse bind matrix that is not 16 finite numbers is refused', () => {
  for (const matrix of [IDENTITY.with(12, NaN), IDENTITY.slice(0, 12), [...IDENTITY, 0]]) {
    expectRefusal(
      () => new Rig({ bones: [{ name: 'arm' }], inverseBindMatrices: [matrix] }),
      'invalid-rig',
      /"arm"/,
    )
  }
})

test('a rest rotation counts at unit length', () => {
  const skeleton = new Skeleton(new Rig({ bones: [{ quaternion: [0, 0, 1, 1] }] }))
  expectClose(skeleton.boneMatrix(0, []), new Matrix4().makeRotationZ(Math.PI / 2).elements)
})

test('a missing bone is the identity', () => {
  const inverseBindMatrices = [shift(5, 5).elements, IDENTITY]
  const skeleton = new Skeleton(
    new Rig({ bones: [null, { parent: 0, position: [1, 0, 0] }], inverseBindMatrices }),
  )
  expectClose(skeleton.skinMatrix(0, []), IDENTITY)
  expect(xOf(skeleton, 1)).toBe(1)
})

test.each([
  [
    'a cycle of parents',
    [
      { name: 'tail', parent: 1 },
      { name: 'a', parent: 2 },
      { name: 'b', parent: 1 },
    ],
    /"[ab]".*own ancestor/,
  ],
  ['a bone that is its own parent', [{ name: 'a', parent: 0 }], /"a".*own ancestor/],
  ['a parent that does not exist', [{ name: 'a', parent: 4 }], /"a".*parent 4/],
  ['a rest position that is NaN', [{ name: 'a', position: [0, NaN, 0] }], /"a".*NaN/],
])('%s is refused', (_, bones, message) => {
  expectRefusal(() => new Rig({ bones }), 'invalid-rig', message)
})

test('names resolve as authored and as three rewrites them, and a joint beats a plain node', () => {
  const rig = new Rig({
    bones: [
      { name: 'Head', joint: false },
      { name: 'mixamorig:Left Arm' },
      { name: 'Head' },
      { name: '__proto__' },
    ],
  })
  const found = ['mixamorig:Left Arm', 'mixamorigLeft_Arm', 'Head', '__proto__', 'constructor', 4].map(
    (name) => rig.find(name),
  )
  expect(found).toEqual([1, 1, 2, 3, -1, -1])
  expectRefusal(() => rig.indexOf('heed'), 'unknown-bone', /Did you mean "Head"/)
})

test('channels with no target move nothing, and give one warning that lists them', () => {
  const warnings = []
  setLogger((message) => warnings.push(message))
  const clip = clipOf(slide('tail', [1]), slide('wing', [1]), slide('bone', [2]))
  const skeletons = [skeletonOf(), skeletonOf()]
  for (const skeleton of skeletons) skeleton.play(clip)
  expect(xOf(skeletons[1])).toBe(2)
  expect(warnings).toEqual([expect.stringMatching(/tail.position, wing.position/)])
})

test('skeletons of one rig keep their own poses, however reads are interleaved', () => {
  const rig = new Rig({ bones: [{ name: 'bone' }] })
  const [a, b] = [new Skeleton(rig), new Skeleton(rig)]
  a.play(ramp)
  b.play(ramp)
  a.animate(0.25)
  b.animate(0.75)
  expect([a, b, a, b].map((each) => xOf(each))).toEqual([2.5, 7.5, 2.5, 7.5])
  a.dispose()
  expect(xOf(b)).toBe(7.5)
  expectRefusal(() => xOf(a), 'disposed')
})
