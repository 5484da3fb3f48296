import fc from 'fast-check'
import { Vector3 } from 'three'
import { mannequin } from 'react-three-sinew/mannequin'
import { selectKernel, SpringBones, Stage } from 'react-three-sinew/three'
import { afterEach, describe, expect, test } from 'vitest'
import { expectClose } from '../support/close'
import { pendulum, pendulumModel, placeOf, shake, swingOf } from './pendulum'
import { degrees, turnOf } from './three-vrm'

afterEach(() => selectKernel('webassembly'))

const one = (settings = {}) => [{ joints: ['upper', 'lower'], ...settings }]
/** The way that `upper` points. */
const wayOf = (hero) => placeOf(hero, 'lower').sub(placeOf(hero, 'upper')).normalize().toArray()
const unit = (...numbers) => new Vector3(...numbers).normalize().toArray()

describe.each(['webassembly', 'typescript'])('%s', (kind) => {
  const settle = (options, prepare?) => {
    selectKernel(kind)
    const { hero, playTo } = pendulum(options)
    prepare?.(hero)
    playTo(3)
    return hero
  }

  test("the first two steps are the specification's", () => {
    selectKernel(kind)
    const { hero, playTo } = pendulum({ chains: one({ stiffness: 3, dragForce: 0.25 }), wind: [6, 0, 0] })
    const forces = new Vector3(6, -3, 0).divideScalar(60)
    const start = new Vector3(0, -0.2, 0)
    const first = start.clone().add(forces).setLength(0.2)
    const second = first.clone().sub(start).multiplyScalar(0.75).add(first).add(forces)
    playTo(1 / 60)
    expectClose(wayOf(hero), unit(...first))
    playTo(2 / 60)
    expectClose(wayOf(hero), unit(...second))
  })

  test('a joint comes to rest along the sum of its stiffness, its gravity and the wind', () => {
    const chains = one({ stiffness: 2, gravityPower: 0.5, gravityDir: [0, 0, 1] })
    expectClose(wayOf(settle({ chains, wind: () => new Vector3(1, 0, 0) })), unit(1, -2, 0.5))
    expectClose(wayOf(settle({ chains, gravity: [-3, 0, 0] })), unit(-3, -2, 0))
  })

  test('forces stay in world space on a character that is turned, or mirrored', () => {
    const options = { chains: one(), wind: [1, 0, 0] }
    expectClose(wayOf(settle(options, ({ object }) => object.rotateY(Math.PI / 2))), unit(0, -1, 1))
    expectClose(wayOf(settle(options, ({ object }) => object.rotateZ(Math.PI))), unit(-1, -1, 0))
    expectClose(wayOf(settle(options, ({ object }) => object.scale.set(-1, 1, 1))), unit(-1, -1, 0))
    expectClose(wayOf(settle(options, ({ object }) => object.scale.set(2, 2, -2))), unit(1, -1, 0))
  })

  test.each([
    [
      'sphere',
      { offset: [0.25, -0.4, 0], radius: 0.15 },
      (p) => p.distanceTo(new Vector3(0.25, 0.6, 0)) - 0.15,
    ],
    ['capsule', { offset: [0.2, 0, 0], tail: [0.2, -1, 0], radius: 0.1 }, (p) => 0.1 - p.x],
    ['plane', { offset: [0.1, 0, 0], normal: [-3, 0, 0] }, (p) => 0.1 - p.x],
    [
      'container',
      { offset: [0, -0.4, 0], radius: 0.1, inside: true },
      (p) => 0.1 - p.distanceTo(new Vector3(0, 0.6, 0)),
    ],
  ])('a %s stops a tail at its hit radius', (_, shape, clearance) => {
    const options = { chains: one({ hitRadius: 0.02, stiffness: 0.2 }), wind: [0.2, 0, 0] }
    const colliders = [{ bone: 'top', ...shape }]
    expect(clearance(placeOf(settle(options), 'lower'))).toBeLessThan(0)
    expect(clearance(placeOf(settle({ ...options, colliders }), 'lower'))).toBeCloseTo(0.02, 2)
    const chains = [{ ...options.chains[0], colliders: [] }]
    expect(clearance(placeOf(settle({ ...options, chains, colliders }), 'lower'))).toBeLessThan(0)
  })

  test('a weight of a half gives half of the angle, and the bones below follow', () => {
    const hero = settle({ chains: one(), wind: [1, 0, 0], weight: 0.5 })
    const way = [Math.sin(Math.PI / 8), -Math.cos(Math.PI / 8), 0]
    expectClose(placeOf(hero).toArray(), [0.4 * way[0], 0.8 + 0.4 * way[1], 0])
  })

  test('a joint is drawn to where the animation points it', () => {
    const turn = (hero) =>
      hero.addModifier({ apply: (pose) => pose.setQuaternion('upper', { x: 0, y: 0, z: 1, w: 1 }) })
    expectClose(wayOf(settle({ chains: one(), gravity: [0, -1, 0] }, turn)), unit(1, -1, 0))
  })

  test('a modifier that comes later builds on the swing', () => {
    const stretch = (hero) =>
      hero.addModifier({ order: 9, apply: (pose) => pose.setPosition('top', { x: 0, y: 2, z: 0 }) })
    expectClose(wayOf(settle({ chains: one(), wind: [1, 0, 0] }, stretch)), unit(1, -1, 0))
  })

  test('a chain swings again after a spell under a bone that is scaled to nothing', () => {
    let size = 0
    const shrink = (hero) =>
      hero.addModifier({ apply: (pose) => pose.setScale('top', { x: size, y: size, z: size }) })
    const hero = settle({ wind: [1, 0, 0], center: 'top' }, shrink)
    expect(hero.boneMatrix('end', []).every(Number.isFinite)).toBe(true)
    size = 1
    for (let frame = 181; frame < 360; frame++) hero.animate(frame / 60)
    expectClose(wayOf(hero), unit(1, -1, 0))
  })
})

test('the twin swings as the kernel does, on steps and between them', () => {
  const number = (min, max) => fc.double({ min, max, noNaN: true })
  const triple = (most) => fc.tuple(number(-most, most), number(-most, most), number(-most, most))
  const chain = fc.record({
    stiffness: number(0.5, 4),
    dragForce: number(0.2, 1),
    hitRadius: number(0, 0.05),
  })
  const collider = fc.oneof(
    fc.record({
      offset: fc.constant([0.3, -0.5, 0.1]),
      tail: triple(0.1).map(([x, y, z]) => [x + 0.4, y, z]),
      radius: number(0, 0.15),
    }),
    fc.record({ offset: fc.constant([0.1, 0, 0]), normal: triple(0.1).map(([x, y, z]) => [x - 1, y, z]) }),
    fc.record({ offset: fc.constant([0, -0.5, 0]), radius: number(0.4, 0.5), inside: fc.constant(true) }),
  )
  const center = fc.constantFrom(undefined, 'top', 'model')
  const property = fc.property(chain, collider, triple(1), center, (settings, shape, wind, center) => {
    const [kernel, twin] = ['webassembly', 'typescript'].map((kind) => {
      selectKernel(kind)
      const options = { chains: [{ root: 'upper', ...settings }], colliders: [{ bone: 'top', ...shape }] }
      const { hero, playTo } = pendulum({ ...options, wind, center }, shake())
      playTo(0.8, 47, (time) => hero.object.rotation.set(time, 0, 0))
      return hero.boneMatrix('end', [])
    })
    expectClose(twin, kernel, 1e-3)
  })
  fc.assert(property, { seed: 15, numRuns: 40 })
})

test('a root swings its leaf too, and a model in centimetres as one in metres', () => {
  const [metres, centimetres] = [1, 100].map((size) => {
    const hero = new Stage().spawn(pendulumModel(size))
    new SpringBones(hero, { chains: ['upper'], wind: [size, 0, 0] })
    hero.animate(3)
    return hero
  })
  // Each joint halves the angle that is left to the wind.
  for (const [bone, angle] of Object.entries({ upper: 45, lower: 22.5, end: 11.25 })) {
    for (const hero of [metres, centimetres])
      expect(degrees(turnOf(hero, bone), turnOf(hero, 'top'))).toBeCloseTo(angle, 1)
  }
})

test('a chain may skip a bone', () => {
  const { playTo } = pendulum({ chains: [{ joints: ['upper', 'end'] }], wind: [1, 0, 0] })
  expectClose(playTo(4).toArray(), [0.4 * Math.SQRT1_2, 0.4 - 0.4 * Math.SQRT1_2, 0], 1e-4)
})

test("a centre's own movement swings nothing", () => {
  const walk = (options) => {
    const { hero, playTo } = pendulum(options)
    return playTo(1, 60, (time) => (hero.object.position.z = time)).length()
  }
  expect(walk({})).toBeGreaterThan(0.1)
  for (const center of ['model', 'top']) expect(walk({ center })).toBeLessThan(1e-5)
  expect(pendulum({ center: 'top' }, shake()).playTo(0.6).length()).toBeLessThan(1e-5)
  expect(pendulum({ center: 'model' }, shake()).playTo(0.6).length()).toBeGreaterThan(0.05)
})

test('disposing of the springs, or a weight of 0, gives the bones back', () => {
  const { hero, springs, playTo } = pendulum({ wind: [1, 0, 0] })
  const blown = playTo(3)
  springs.weight = 0
  expect(playTo(4).length()).toBeLessThan(1e-6)
  springs.weight = 1
  expectClose(playTo(4.02).toArray(), blown.toArray(), 1e-3)
  springs.dispose()
  expect(swingOf(hero).length()).toBeLessThan(1e-6)
})

test("the mannequin's bobble and cords swing as it punches, and no other bone is moved", () => {
  const stage = new Stage()
  const [loose, rigid] = [0, 1].map(() => stage.spawn(mannequin()))
  for (const hero of [loose, rigid]) hero.play('Punch')
  new SpringBones(loose)
  const most = new Map()
  for (let frame = 0; frame < 60; frame++) {
    stage.animate(frame / 60)
    for (const bone of mannequin().boneNames)
      most.set(bone, Math.max(most.get(bone) ?? 0, degrees(turnOf(loose, bone), turnOf(rigid, bone))))
  }
  const swung = [...most].filter(([, angle]) => angle > 0.01)
  expect(swung.map(([bone]) => bone)).toEqual([
    'Bobble',
    'LeftCord1',
    'LeftCord2',
    'RightCord1',
    'RightCord2',
  ])
  for (const [bone, angle] of swung) expect(angle, bone).toBeGreaterThan(5)
})
