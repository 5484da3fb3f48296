import fc from 'fast-check'
import { Group, Object3D, Quaternion, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { mannequin } from 'react-three-sinew/mannequin'
import { ManualBone, parseModel, Reach, setLogger } from 'react-three-sinew/three'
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
  spawnColumn,
  worldPosition,
} from './figures'

const between = (least, most) =>
  fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((n) => least + ((most - least) * n) / 1e6)
const triple = (least, most) => fc.tuple(between(least, most), between(least, most), between(least, most))
const turn = triple(-Math.PI, Math.PI).map((angles) => quaternionOf(...angles))
const bone = fc.record({
  position: fc
    .tuple(turn, between(0.2, 1))
    .map(([q, y]) => new Vector3(0, y, 0).applyQuaternion(q).toArray()),
  quaternion: turn.map((q) => q.toArray()),
  scale: between(0.7, 1.4).map((s) => [s, s, s]),
})
/** Turned, unevenly scaled by as little as a hundredth, and perhaps mirrored. */
const root = fc.record({
  position: triple(-1, 1),
  quaternion: turn.map((q) => q.toArray()),
  scale: fc.tuple(triple(0.5, 2), fc.constantFrom(1, -1, 0.01, 100)).map(([s, k]) => s.map((c) => c * k)),
})

/** Poses a random chain by hand to find a reachable point, and returns how far a reach misses it, by its length. */
function missOf({ bones, inner, outer, turns }, options = {}) {
  const character = spawnChain([inner, ...bones])
  character.object.position.fromArray(outer.position)
  character.object.quaternion.fromArray(outer.quaternion)
  character.object.scale.fromArray(outer.scale)
  const tip = bones.length
  const hands = turns.map((rotation, i) => new ManualBone(character, { name: i + 1, mode: 'add', rotation }))
  const points = bones.map((_, i) => worldPosition(character, i + 1))
  const length = points.slice(1).reduce((sum, point, i) => sum + point.distanceTo(points[i]), 0)
  for (const hand of hands) hand.dispose()
  new Reach(character, { bone: tip, chain: turns.length, target: points.at(-1), ...options })
  const miss = worldPosition(character, tip).distanceTo(points.at(-1)) / length
  character.dispose()
  return miss
}

const many = (each, count) => fc.array(each, { minLength: count, maxLength: count })
const chains = (joints, turns = turn, bones = bone) =>
  fc.record({ bones: many(bones, joints + 1), inner: root, outer: root, turns: many(turns, joints) })
const holds = (...args) =>
  fc.assert(fc.property(...args), { seed: 4, numRuns: Number(process.env.RUNS ?? 150), endOnFailure: true })

describe('a reachable target is met within a thousandth of the length', () => {
  test.each([1, 2, 3, 5, 9])('by %i joints under turned, scaled and mirrored roots', (joints) => {
    holds(chains(joints), (chain) => missOf(chain) < 1e-3)
  })

  test.each([2, 4])('by %i joints with a pole', (joints) => {
    holds(chains(joints), triple(-3, 3), (chain, pole) => missOf(chain, { pole }) < 1e-3)
  })

  test('by bones that are scaled unevenly', () => {
    const stretched = fc.tuple(bone, triple(0.7, 1.4)).map(([each, scale]) => ({ ...each, scale }))
    holds(chains(2, turn, stretched), (chain) => missOf(chain) < 1e-3)
  })

  test('by joints with limits', () => {
    const within = fc
      .tuple(turn, between(0, 0.9))
      .map(([q, angle]) => new Quaternion().rotateTowards(q, angle))
    holds(chains(3, within), (chain) => missOf(chain, { limits: { b1: 0.9, b2: 0.9, b3: 0.9 } }) < 1e-3)
  })

  test('by hinges', () => {
    const hinge = { axis: [1, 0, 0], min: -0.3, max: 2 }
    const within = between(-0.3, 2).map((angle) => quaternionOf(angle, 0, 0))
    holds(chains(3, within), (chain) => missOf(chain, { limits: { b2: hinge, b3: hinge } }) < 1e-3)
  })

  test.each([2, 4])('by %i straight bones, along their own line', (joints) => {
    for (const part of [0.999, 0.9, 0.5, 0, -0.5, -0.999]) {
      const column = spawnColumn(joints)
      new Reach(column, { bone: joints, chain: joints, target: [0, part * joints, 0] })
      expect(worldPosition(column, joints).distanceTo(new Vector3(0, part * joints, 0))).toBeLessThan(
        joints / 1000,
      )
    }
  })

  corpusTest('by the arms and legs of a running soldier', async () => {
    const soldier = spawn(await parseModel(readCorpus('gltf/Soldier.glb')))
    soldier.play('Run')
    soldier.object.position.set(40, 2, -7)
    soldier.object.rotation.set(0.2, 2, 0)
    soldier.object.scale.setScalar(3)
    const limb = fc.constantFrom(
      ['LeftArm', 'LeftForeArm', 'LeftHand'],
      ['RightUpLeg', 'RightLeg', 'RightFoot'],
    )
    holds(limb, between(0, 1), turn, between(0.2, 1), (parts, time, direction, part) => {
      soldier.animate(time)
      const names = parts.map((name) => `mixamorig:${name}`)
      const [top, middle, tip] = names.map((name) => worldPosition(soldier, name))
      const length = top.distanceTo(middle) + middle.distanceTo(tip)
      const target = new Vector3(part * length, 0, 0).applyQuaternion(direction).add(top)
      const reach = new Reach(soldier, { bone: names[2], target })
      expect(worldPosition(soldier, names[2]).distanceTo(target)).toBeLessThan(length / 1000)
      reach.dispose()
    })
  })
})

test.each([
  ['any way', 45 * DEGREE],
  ['on a hinge', { axis: [0, 0, 1], min: -45 * DEGREE, max: 45 * DEGREE }],
])('a limit of 45 degrees %s counts from a rest pose that is half a turn round', (_, limit) => {
  const arm = spawnChain([{ quaternion: [0, 0, 1, 0] }, { position: [1, 0, 0] }])
  const reach = new Reach(arm, { bone: 'b1', chain: 1, limits: { b0: limit } })
  for (const [needed, given] of [
    [30, 30],
    [-30, -30],
    [60, 45],
    [-60, -45],
  ]) {
    reach.target = [-Math.cos(needed * DEGREE), -Math.sin(needed * DEGREE), 0]
    const { x, y } = worldPosition(arm, 'b1')
    expect(Math.atan2(-y, -x) / DEGREE).toBeCloseTo(given, 1)
  }
})

test('no joint passes its limit, wherever the target is', () => {
  const column = spawnColumn(3)
  const reach = new Reach(column, {
    bone: 'b3',
    chain: 3,
    limits: { b0: 0.5, b1: { axis: [0, 0, 2], min: 0, max: 1 } },
  })
  holds(triple(-4, 4), (target) => {
    reach.target = target
    expect(localRotation(column, 'b0').angleTo(new Quaternion())).toBeLessThan(0.5001)
    const { x, y, z, w } = localRotation(column, 'b1')
    expect(Math.hypot(x, y)).toBeLessThan(1e-6)
    expect(Math.abs(2 * Math.atan(z / w) - 0.5)).toBeLessThan(0.5001)
  })
})

test.each([2, 5])('%i joints point straight at a target that is too far', (joints) => {
  const column = spawnColumn(joints)
  new Reach(column, { bone: joints, chain: joints, target: [30, -40, 0] })
  expect(greatestGap(worldPosition(column, joints).toArray(), [0.6 * joints, -0.8 * joints, 0])).toBeLessThan(
    1e-4,
  )
})

test.each([2, 4])('the middle of %i joints goes towards the pole', (joints) => {
  const column = spawnColumn(joints)
  const reach = new Reach(column, { bone: joints, chain: joints, target: [0, joints * 0.6, 0] })
  for (const angle of [0, 1, Math.PI / 2, 3, -2]) {
    reach.pole = [5 * Math.cos(angle), 9, 5 * Math.sin(angle)]
    const { x, z } = worldPosition(column, joints / 2)
    expect(Math.atan2(z, x)).toBeCloseTo(angle, 2)
  }
})

test('a long chain follows a moving target smoothly, and the same in any order', () => {
  const column = spawnColumn(6)
  const reach = new Reach(column, { bone: 6, chain: 6, limits: { b1: 0.7, b2: 0.7, b3: 0.7, b4: 0.7 } })
  const poseAt = (step) => {
    reach.target = [3 * Math.cos(step / 100), 3 + Math.sin(step / 50), 3 * Math.sin(step / 100)]
    return allMatrices(column)
  }
  const poses = Array.from({ length: 630 }, (_, step) => poseAt(step))
  // The target moves up to 0.036 a step.
  expect(Math.max(...poses.slice(1).map((pose, i) => greatestGap(pose, poses[i])))).toBeLessThan(0.1)
  expect(poseAt(300)).toEqual(poses[300])
})

test('with no pole, a straight leg bends its knee forwards and an arm its elbow back', () => {
  const hero = spawn(mannequin())
  new Reach(hero, { bone: 'LeftFoot', target: [0.088, 0.4, 0] })
  new Reach(hero, { bone: 'RightHand', target: [-0.4, 1.19, 0] })
  expect(worldPosition(hero, 'LeftLeg').z).toBeCloseTo(Math.sqrt(0.34 ** 2 - 0.19 ** 2))
  expect(worldPosition(hero, 'RightForeArm').z).toBeLessThan(-0.15)
})

test('a target where the animation has the foot changes nothing', () => {
  const hero = spawn(mannequin())
  hero.play('Walk')
  for (let time = 0; time < 1; time += 0.1) {
    hero.animate(time)
    const animated = allMatrices(hero)
    const reach = new Reach(hero, { bone: 'LeftFoot', target: worldPosition(hero, 'LeftFoot') })
    expect(greatestGap(allMatrices(hero), animated)).toBeLessThan(1e-4)
    reach.dispose()
  }
})

test('bones between the named joints ride along', () => {
  const column = spawnColumn(4)
  new Reach(column, { bone: 'b4', chain: ['b2', 'b0'], target: [2, 1, 1] })
  expect(greatestGap(worldPosition(column, 'b4').toArray(), [2, 1, 1])).toBeLessThan(1e-4)
  for (const name of ['b1', 'b3']) expect(localRotation(column, name).w).toBe(1)
})

test('the weight is the part of each turn that is made', () => {
  const column = spawnColumn(2)
  const weight = { current: 0 }
  new Reach(column, { bone: 'b2', target: [9, 0, 0], weight })
  for (weight.current of [0, 1 / 3, 1]) {
    const angle = (weight.current * Math.PI) / 2
    expect(
      greatestGap(worldPosition(column, 'b2').toArray(), [2 * Math.sin(angle), 2 * Math.cos(angle), 0]),
    ).toBeLessThan(1e-5)
  }
})

test("the tip can keep its animated turn, or take the target's", () => {
  const hero = spawn(mannequin())
  const grip = new Object3D()
  new Group().rotateY(0.3).add(grip.rotateY(0.4).translateY(1.1))
  new Reach(hero, { bone: 'LeftFoot', target: [0.1, 0.4, 0.2], orient: 'animation' })
  new Reach(hero, { bone: 'LeftHand', target: grip, orient: 'target' })
  expect(greatestGap(carried(hero, 'LeftToeBase', [0, 0, 1]).toArray(), [0, 0, 1])).toBeLessThan(1e-5)
  expect(
    greatestGap(carried(hero, 'LeftHand', [0, 0, 1]).toArray(), [Math.sin(0.7), 0, Math.cos(0.7)]),
  ).toBeLessThan(1e-5)
  expect(carried(hero, 'LeftHand', [0, 1, 0]).y).toBeCloseTo(1, 5)
})

describe('bad input', () => {
  test('bones of no length or no scale, and a target on a joint, give finite poses', () => {
    const length = fc.constantFrom(0, 1).map((y) => [0, y, 0])
    const flat = fc.record({
      position: length,
      scale: fc.constantFrom([1, 1, 1], [1, 1, 1], [0, 0, 0], [1, 0, 1]),
    })
    const point = fc.constantFrom([0, 0, 0], [0, 1, 0], [0, 2, 0], [0, -1, 0], [1, 1, 0], [1e20, 0, 0])
    const limits = fc.constantFrom({}, { b2: 0 }, { b2: { axis: [0, 1, 0] } })
    holds(
      many(flat, 4),
      point,
      point,
      fc.constantFrom(1, 2, 3),
      limits,
      (bones, target, pole, chain, limits) => {
        const character = spawnChain(bones)
        new Reach(character, { bone: 'b3', chain, target, pole, limits, weight: 0.9, orient: 'animation' })
        return allMatrices(character).every(Number.isFinite)
      },
    )
  })

  test('a limb with one bone of no length aims the other', () => {
    const limb = spawnChain([{}, {}, { position: [0, 1, 0] }])
    new Reach(limb, { bone: 'b2', target: [0, 0, 1] })
    expect(worldPosition(limb, 'b2').z).toBeCloseTo(1, 5)
  })

  test('an empty ref leaves the animation alone, and a NaN in one warns as well', () => {
    const warnings = []
    setLogger((message) => warnings.push(message))
    const column = spawnColumn(2)
    const target = { current: [1, 1, 0] }
    new Reach(column, { bone: 'b2', target })
    expect(worldPosition(column, 'b2').x).toBeCloseTo(1)
    for (target.current of [null, [NaN, 0, 0]])
      expect(worldPosition(column, 'b2').toArray()).toEqual([0, 2, 0])
    expect(warnings).toEqual([expect.stringContaining('finite')])
    setLogger()
  })

  test.each([
    [{ bone: 'LeftHnad' }, /Did you mean "LeftHand"/],
    [{ chain: 40 }, /40 joints long/],
    [{ chain: 1.5 }, /whole number/],
    [{ chain: ['RightArm'] }, /"RightArm", which is not above it/],
    [{ chain: [] }, /is empty/],
    [{ limits: { Head: 1 } }, /not in the chain.*LeftArm/],
    [{ limits: { LeftArm: -1 } }, /limit of "LeftArm" is -1/],
    [{ limits: { LeftArm: { axis: [0, 0, 0] } } }, /Give a direction/],
    [{ limits: { LeftArm: { axis: [1, 0, 0], min: 1, max: 0 } } }, /max is 0/],
    [{ target: [1, 2] }, /three finite numbers/],
    [{ target: 'ball' }, /"ball"/],
    [{ weight: NaN }, /weight is NaN/],
  ])('%j is refused, and nothing is added', (options, message) => {
    const hero = spawn(mannequin())
    expect(() => new Reach(hero, { bone: 'LeftHand', ...options })).toThrow(message)
    expect(hero.modifiers).toEqual([])
  })
})
