import { Matrix4, Quaternion, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { clipFor } from '../../src/core/humanoid/retarget'
import { figure, turn } from './figures'
import { bend, boneError, crouch, limbError, modelOf, posed, record, shuffle, skin } from './scenes'

const TIMES = [0, 0.3, 0.6, 1]
const PARTS = Object.keys(figure().parts)
const BODY = PARTS.filter((part) => !/Index|Middle|Little/.test(part))
const target = modelOf(figure({ size: 1.04 }))

/** A figure with a recorded shuffle, whose nodes are then saved as `save` leaves them. */
function performer(save, build = {}, pose = shuffle) {
  const source = figure(build)
  const clip = record(source, pose)
  save?.(source.parts, source)
  return modelOf(source, [clip])
}
const plain = performer()

const SAVED = [
  ['turned by 0.7 radians', ({ hips }) => bend(hips, 'y', 0.7)],
  ['turned by 2 radians', ({ hips }) => bend(hips, 'y', 2)],
  ['turned by a right angle', ({ hips }) => bend(hips, 'y', Math.PI / 2)],
  ['turned right round', ({ hips }) => bend(hips, 'y', Math.PI)],
  ['crouched', (parts) => crouch(parts, 1)],
  ['crouched and turned', (parts) => (crouch(parts, 0.6), bend(parts.hips, 'y', -1.5))],
  ['in mid-shuffle', (parts) => shuffle(parts, 0.4)],
  ['bowing', ({ spine }) => bend(spine, 'x', 1.4)],
  ['bent double', ({ spine }) => bend(spine, 'x', 2)],
  ['lying down', ({ hips }) => (bend(hips, 'x', -Math.PI / 2), (hips.position.y = 0.12))],
  ['with its hips sunk', ({ hips }) => (hips.position.y = 0.85)],
  ['in the air', ({ hips }) => (hips.position.y = 1.15)],
]

describe.each(SAVED)('a source that was saved %s', (_, save) => {
  test.each([
    ['with a skin', (parts, source) => (skin(source), save(parts))],
    ['without one', save],
  ])('%s gives the motion of one saved in a T-pose', (_, saveIt) => {
    const source = performer(saveIt)
    for (const time of TIMES) {
      const [own, played] = [source, target].map((model) => posed(model, source.clips[0], time))
      expect(limbError(own, played)).toBeLessThan(0.5)
      expect(played.at('hips').distanceTo(own.at('hips').multiplyScalar(1.04))).toBeLessThan(0.005)
      const trunk = BODY.filter((part) => !/Arm|Hand/.test(part))
      expect(boneError(own, played, trunk)).toBeLessThan(2)
    }
  })
})

describe('a capture whose zero pose is no body', () => {
  /** Gives each bone new axes with X towards its first child, and then saves every rotation as zero. */
  function alongOwnAxes() {
    const source = figure({
      finish(parts, root) {
        for (const node of Object.values(parts)) {
          const children = [...node.children]
          const along = (children[0] ?? node).position.clone().normalize()
          if (!children.length) continue
          for (const child of children) root.attach(child)
          const own = new Quaternion().setFromUnitVectors(new Vector3(1, 0, 0), along)
          node.quaternion.multiply(own).multiply(turn(1, 0, 0, 90))
          for (const child of children) node.attach(child)
        }
      },
    })
    return source
  }
  const zeroed = (pose) => {
    const source = alongOwnAxes()
    const clip = record(source, pose)
    for (const node of Object.values(source.parts)) node.quaternion.identity()
    return modelOf(source, [clip])
  }

  test.each(TIMES)('turns every bone as the T-pose rig does, at %d s', (time) => {
    const expected = posed(target, plain.clips[0], time)
    const played = posed(target, zeroed(shuffle).clips[0], time)
    expect(boneError(expected, played, BODY)).toBeLessThan(2)
    expect(played.at('hips').distanceTo(new Vector3(0, expected.at('hips').y, 2.08 * time))).toBeLessThan(
      0.005,
    )
  })

  test.each([-1, 1])('lies down along Z (%d) without being taken for Z up', (side) => {
    const source = zeroed((parts, time) => {
      shuffle(parts, time / 4)
      bend(parts.hips, 'x', (side * Math.PI) / 2)
      parts.hips.position.set(0, 0.15, 0.9 * side)
    })
    const [own, played] = [source, target].map((model) => posed(model, source.clips[0], 0.5))
    expect(limbError(own, played)).toBeLessThan(0.5)
    expect(played.at('hips').y).toBeCloseTo(0.15 * 1.04, 1)
  })
})

test('a zero pose that lies along Z does not tip up a clip that stands on Y', () => {
  const source = performer(({ hips }) => (bend(hips, 'x', Math.PI / 2), hips.position.set(0, 0, 1)))
  const [own, played] = [source, target].map((model) => posed(model, source.clips[0], 1))
  expect(limbError(own, played)).toBeLessThan(0.5)
  expect(played.at('hips').distanceTo(new Vector3(0, 1.04, 2.08))).toBeLessThan(0.005)
})

test('a clip that stands on Z plays upright, though its zero pose stands on Y', () => {
  const source = performer(undefined, {}, (parts, time) => {
    shuffle(parts, time)
    bend(parts.hips, 'x', Math.PI / 2)
    parts.hips.position.applyAxisAngle(new Vector3(1, 0, 0), Math.PI / 2)
  })
  const [expected, played] = [plain, source].map(({ clips }) => posed(target, clips[0], 0.6))
  expect(boneError(expected, played, PARTS)).toBeLessThan(0.5)
  expect(played.at('hips').distanceTo(expected.at('hips'))).toBeLessThan(0.005)
})

describe('a target that was saved in a pose', () => {
  const slouch = (parts) => {
    crouch(parts, 0.8)
    bend(parts.hips, 'y', 1)
    bend(parts.chest, 'x', 0.5)
    bend(parts.head, 'y', 0.9)
    parts.hips.position.add(new Vector3(0.3, 0.5, 0.2))
  }
  const build = (save, options) => {
    const body = figure({ size: 1.3, axes: 3, ...options })
    skin(body)
    save?.(body.parts)
    return modelOf(body)
  }

  test.each([
    ['in metres', {}],
    [
      'under a node that scales and turns it',
      { finish: (_, root) => root.rotateY(Math.PI).scale.setScalar(0.01) },
    ],
  ])('moves as the unposed model does, %s, in bones that the source lacks too', (_, options) => {
    const source = performer(undefined, { without: ['chest', 'neck'] })
    const [expected, played] = [undefined, slouch].map((save) =>
      posed(build(save, options), source.clips[0], 0.6),
    )
    expect(boneError(expected, played, PARTS)).toBeLessThan(0.1)
    for (const part of PARTS) expect(played.at(part).distanceTo(expected.at(part))).toBeLessThan(1e-4)
  })

  test('stands on the floor when it was bound with its hips at the origin', () => {
    const body = figure({ size: 2, shape: ({ hips }) => (hips.position.y = 0) })
    skin(body)
    body.parts.hips.position.y = 2
    expect(
      posed(modelOf(body), plain.clips[0], 1)
        .at('hips')
        .distanceTo(new Vector3(0, 2, 4)),
    ).toBeLessThan(1e-4)
  })

  test('keeps the up axis that its top joint gives a skin', () => {
    const body = figure({ size: 2 })
    const { hips } = body.parts
    const saved = hips.clone(false)
    hips.applyQuaternion(turn(1, 0, 0, 90)).position.set(0, 0, 2)
    skin(body)
    hips.copy(saved, false)
    const [own, played] = [plain, modelOf(body)].map((model) => posed(model, plain.clips[0], 0.6))
    expect(played.at('leftHand').distanceTo(own.at('leftHand').multiplyScalar(2))).toBeLessThan(1e-4)
  })

  test('is measured as saved when its inverse bind matrices are no pose', () => {
    const body = figure({ size: 2 })
    skin(body)
    body.root.children.at(-1).skeleton.boneInverses.forEach((matrix) => matrix.copy(new Matrix4()))
    const [own, played] = [plain, modelOf(body)].map((model) => posed(model, plain.clips[0], 0.6))
    expect(played.at('leftHand').distanceTo(own.at('leftHand').multiplyScalar(2))).toBeLessThan(1e-4)
  })

  test('is stood up when it has no skin', () => {
    const body = figure({ size: 1.04 })
    crouch(body.parts, 0.9)
    const [own, played] = [plain, modelOf(body)].map((model) => posed(model, plain.clips[0], 1))
    expect(limbError(own, played)).toBeLessThan(0.5)
    expect(played.at('hips').z / played.at('hips').y).toBeCloseTo(2, 2)
  })
})

describe('the same skeleton in another pose', () => {
  test.each(SAVED)('binds by name when saved %s', (_, save) => {
    const source = performer(save)
    expect(clipFor(source.clips[0], plain.rig)).toBe(source.clips[0])
    expect(clipFor(plain.clips[0], source.rig)).toBe(plain.clips[0])
  })

  test('is retargeted when it is held by a node with another up axis', () => {
    const other = figure({ finish: ({ hips }, root) => (root.rotateX(-Math.PI / 2), root.attach(hips)) })
    other.parts.hips.position.set(0, 0, 1)
    other.parts.hips.quaternion.copy(turn(1, 0, 0, 90))
    const [own, played] = [plain, modelOf(other)].map((model) => posed(model, plain.clips[0], 0.6))
    expect(played.at('leftHand').distanceTo(own.at('leftHand'))).toBeLessThan(1e-4)
  })
})
