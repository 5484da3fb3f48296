import { mannequin } from 'react-three-sinew/mannequin'
import { Clip, LookAt, Rig, Skeleton, Stage } from 'react-three-sinew/three'
import { Matrix4, Quaternion, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { expectNear } from '../crowd/readers'
import { playTo } from '../motion/one-bone'

const QUARTER = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 2)
const rig = new Rig({
  bones: [
    { name: 'base', position: [1, 0, 0], quaternion: QUARTER.toArray(), scale: [2, 2, 2] },
    { name: 'arm', parent: 'base', position: [1, 0, 0] },
    { name: 'tip', parent: 'arm', position: [1, 0, 0] },
  ],
})
const placeOf = (skeleton, bone) => skeleton.boneMatrix(bone, []).slice(12, 15)

function modified(...modifiers) {
  const skeleton = new Skeleton(rig)
  for (const modifier of modifiers) skeleton.addModifier(modifier)
  skeleton.animate(0)
  return skeleton
}

test('a modifier reads bones in local and model space', () => {
  const read = []
  const apply = (pose) =>
    read.splice(
      0,
      Infinity,
      ...['local', 'model'].flatMap((space) => [
        ...pose.getPosition('arm', new Vector3(), space),
        ...pose.getQuaternion('arm', new Quaternion(), space),
      ]),
      ...pose.getScale('base', new Vector3()),
    )
  placeOf(modified({ apply }), 'tip')
  expectNear(read, [1, 0, 0, 0, 0, 0, 1, 1, 2, 0, ...QUARTER, 2, 2, 2])
})

test.each([
  ['a local position', (pose) => pose.setPosition('arm', new Vector3(0, 1, 0)), [-1, 2, 0]],
  ['a model position', (pose) => pose.setPosition('arm', new Vector3(5, 5, 5), 'model'), [5, 7, 5]],
  ['a local rotation', (pose) => pose.setQuaternion('arm', QUARTER), [-1, 2, 0]],
  ['a model rotation', (pose) => pose.setQuaternion('arm', new Quaternion(), 'model'), [3, 2, 0]],
  ['a scale', (pose) => pose.setScale(1, new Vector3(3, 1, 1)), [1, 8, 0]],
])('writing %s moves the bones below', (_, apply, expected) => {
  expectNear(placeOf(modified({ apply }), 'tip'), expected)
})

test('a weight blends it in, fades, and may change at any time; removing it gives the bones back', () => {
  const modifier = { apply: (pose) => pose.setQuaternion('arm', QUARTER), weight: 0.5, fade: 1 }
  const skeleton = new Skeleton(rig)
  const remove = skeleton.addModifier(modifier)
  const tipAt = (angle) => [1 - 2 * Math.sin(angle), 2 + 2 * Math.cos(angle), 0]
  skeleton.animate(0)
  expectNear(placeOf(skeleton, 'tip'), tipAt(Math.PI / 4))
  modifier.weight = () => 1
  skeleton.animate(1)
  expectNear(placeOf(skeleton, 'tip'), tipAt(Math.PI / 2))
  remove()
  expectNear(placeOf(skeleton, 'tip'), tipAt(0))
})

test('modifiers run by order among the built-in ones, and know humanoid names', () => {
  const hero = new Stage().spawn(mannequin())
  const seen = {}
  const watch = (order) => ({
    order,
    apply: (pose) => (seen[order] = pose.getQuaternion('head', new Quaternion(), 'model')),
  })
  for (const order of [undefined, 0.5]) hero.addModifier(watch(order))
  new LookAt(hero, { target: [9, 1.6, 9] })
  hero.animate(0)
  expect(seen[0.5].angleTo(seen.undefined)).toBeCloseTo(Math.PI / 4, 1)
})

test('it may read another character of its rig, or its own, in the middle of its work', () => {
  const other = modified({ apply: (pose) => pose.setPosition('base', new Vector3(7, 0, 0)) })
  const skeleton = new Skeleton(rig)
  const apply = (pose) => {
    pose.setScale('arm', new Vector3(3, 1, 1))
    const [x] = placeOf(other, 'base')
    const [, y] = placeOf(skeleton, 'tip')
    pose.setPosition('base', new Vector3(x, y, 0))
    placeOf(other, 'tip')
  }
  skeleton.addModifier({ apply })
  expectNear([...placeOf(skeleton, 'tip'), ...placeOf(other, 'tip')], [7, 16, 0, 7, 4, 0])
})

test('mistakes are named', () => {
  let kept
  const run = (apply) => () => placeOf(modified({ apply }), 'tip')
  expect(run(undefined)).toThrow(/no `apply`/)
  expect(run((pose) => pose.getScale('ram', {}))).toThrow(expect.objectContaining({ code: 'unknown-bone' }))
  expect(run((pose) => pose.setPosition('arm', { x: NaN, y: 0, z: 0 }))).toThrow(/"arm" the number NaN/)
  run((pose) => (kept = pose))()
  expect(() => kept.getScale('arm', {})).toThrow(/Don't keep it/)
})

describe('a jiggling bone, from public exports alone', () => {
  const [STIFFNESS, DAMPING] = [200, 4]
  const lurch = new Clip({
    channels: [
      {
        target: 'root',
        property: 'position',
        sequence: { times: [0, 0.1, 9], values: [0, 0, 0, 1, 0, 0, 1, 0, 0] },
      },
    ],
  })
  const stalk = new Rig({ bones: [{ name: 'root' }, { name: 'bob', parent: 'root', position: [0, 1, 0] }] })

  /** A damped spring from where the bone is to where the animation has it, with a state for each instance. */
  function jiggle(bone) {
    const states = new Map()
    const goal = new Vector3()
    return {
      resets: [],
      reset(pose) {
        const now = pose.getPosition(bone, new Vector3(), 'model')
        states.set(pose.instance, { now, before: now.clone(), velocity: new Vector3() })
        this.resets.push(pose.time)
      },
      step(pose, delta) {
        const { now, before, velocity } = states.get(pose.instance)
        pose.getPosition(bone, goal, 'model').sub(now)
        velocity.multiplyScalar(1 - DAMPING * delta).addScaledVector(goal, STIFFNESS * delta)
        before.copy(now)
        now.addScaledVector(velocity, delta)
      },
      apply(pose) {
        const { now, before } = states.get(pose.instance)
        pose.setPosition(bone, goal.lerpVectors(before, now, pose.alpha), 'model')
      },
      isAtRest: () => [...states.values()].every(({ velocity }) => velocity.length() < 1e-4),
    }
  }

  /** The same spring by itself, after some steps. */
  function springAfter(steps, speed = 1) {
    let [x, velocity] = [0, 0]
    for (let step = 1; step <= steps; step++) {
      velocity = velocity * (1 - DAMPING / 60) + ((Math.min(1, (speed * step) / 6) - x) * STIFFNESS) / 60
      x += velocity / 60
    }
    return x
  }

  function setUp() {
    const stage = new Stage()
    const hero = stage.spawn(stalk)
    const modifier = jiggle('bob')
    hero.play(lurch, { loop: false })
    hero.addModifier(modifier)
    stage.animate(0)
    return { stage, hero, modifier }
  }

  test.each([1, 7, 19, 44])('overshoots by the same in %i frames, seen or not', (frames) => {
    const { hero } = setUp()
    hero.object.visible = frames !== 7
    playTo(hero, 18.5 / 60, frames)
    const expected = (springAfter(17) + springAfter(18)) / 2
    expect(expected).toBeGreaterThan(1.3)
    expect(hero.boneMatrix('bob', new Matrix4()).elements[12]).toBeCloseTo(expected, 5)
  })

  test('is told of a seek, of going back and of a long gap, and lets a canvas sleep once it rests', () => {
    const { stage, hero, modifier } = setUp()
    expect(stage.animate(0.5)).toBe(0)
    stage.seek(0.6)
    expect(placeOf(hero, 'bob')[0]).toBe(1)
    stage.animate(0.55)
    expect(stage.animate(3)).toBeGreaterThan(1)
    expect(modifier.resets).toEqual([0, 0.6, 0.55, 3])
  })

  test('has a state for each instance of a crowd', () => {
    const stage = new Stage()
    const crowd = stage.spawnCrowd(stalk, 2)
    crowd.play(lurch, { speed: Float32Array.of(1, 0.5) })
    crowd.addModifier(jiggle('bob'))
    for (const time of [0, 0.1, 0.25]) stage.animate(time)
    expectNear(
      [0, 1].map((i) => crowd.boneMatrix(i, 'bob', [])[12]),
      [springAfter(14), springAfter(14, 0.5)],
    )
  })
})
