import { Matrix4, Object3D, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { mannequin } from 'react-three-sinew/mannequin'
import { LookAt, Stage, type LookAtOptions } from 'react-three-sinew/three'
import { carried, worldPosition } from './figures'

const atYaw = (yaw: number) => new Vector3(1000 * Math.sin(yaw), 1.33, 1000 * Math.cos(yaw))

/** Where a critically damped spring is, from 0 to 1, that goes 95% of the way in `smooth` seconds. */
const progress = (time: number, smooth: number) =>
  1 - (1 + (4.75 * time) / smooth) * Math.exp((-4.75 * time) / smooth)

function looking(options: LookAtOptions) {
  const stage = new Stage()
  const hero = stage.spawn(mannequin())
  const look = new LookAt(hero, options)
  const yaw = () => Math.atan2(carried(hero, 'Head', [0, 0, 1]).x, carried(hero, 'Head', [0, 0, 1]).z)
  stage.animate(0)
  return { stage, hero, look, yaw }
}

test.each([10, 30, 60, 144])('a change of target takes the same course at %i frames a second', (rate) => {
  const { stage, look, yaw } = looking({ target: atYaw(-0.5), smooth: 0.5 })
  expect(yaw()).toBeCloseTo(-0.5, 3)
  expect(stage.animate(5)).toBe(Infinity)
  look.target = atYaw(0.6)
  expect(yaw()).toBeCloseTo(-0.5, 3)
  for (let frame = 1; frame <= rate / 2; frame++) {
    expect(stage.animate(5 + frame / rate)).toBe(0)
    expect(yaw()).toBeCloseTo(-0.5 + 1.1 * progress(frame / rate, 0.5), 3)
  }
  expect(stage.animate(9)).toBe(Infinity)
  expect(yaw()).toBeCloseTo(0.6, 3)
})

test('an object that jumps is eased to, and a second jump on the way keeps the speed', () => {
  const ball = new Object3D()
  ball.position.copy(atYaw(0))
  const { stage, yaw } = looking({ target: ball, smooth: true })
  for (let frame = 1; frame <= 60; frame++) {
    if (frame === 11 || frame === 17) ball.position.copy(atYaw(frame === 11 ? 1 : -1))
    stage.animate(frame / 60)
    const since = (start: number) => progress(Math.max(0, frame - start) / 60, 0.4)
    expect(yaw()).toBeCloseTo(since(10) - 2 * since(16), 3)
  }
})

test('a target that goes, or comes, is eased out and in', () => {
  const { stage, look, yaw } = looking({ target: atYaw(1), smooth: 0.5 })
  look.target = null
  stage.animate(0.1)
  expect(yaw()).toBeCloseTo(1 - progress(0.1, 0.5), 3)
  expect(stage.animate(4)).toBe(Infinity)
  look.target = atYaw(-1)
  stage.animate(4.2)
  expect(yaw()).toBeCloseTo(-progress(0.2, 0.5), 3)
})

test('it ends on a near target exactly, and a seek or going back goes straight there', () => {
  const { stage, hero, look, yaw } = looking({ target: atYaw(0), smooth: 0.3 })
  const near = new Vector3(0.5, 1.6, 0.6)
  look.target = near
  stage.animate(3)
  expect(
    carried(hero, 'Head', [0, 0, 1]).angleTo(near.clone().sub(worldPosition(hero, 'Head'))),
  ).toBeLessThan(1e-3)
  look.target = atYaw(-1)
  stage.seek(3.01)
  expect(yaw()).toBeCloseTo(-1, 3)
  look.target = atYaw(1)
  stage.animate(2)
  expect(yaw()).toBeCloseTo(1, 3)
})

test('fixed steps between the frames change nothing, and each instance of a crowd eases by itself', () => {
  const stage = new Stage()
  const matrices = Float32Array.from([0, 0.4].flatMap((turn) => new Matrix4().makeRotationY(turn).elements))
  const crowd = stage.spawnCrowd(mannequin(), 2, { matrices })
  crowd.addModifier({ apply() {}, step() {} })
  const look = new LookAt(crowd, { target: atYaw(0), smooth: 0.5 })
  stage.animate(0)
  look.target = atYaw(1)
  for (const time of [0.04, 0.11, 0.2]) stage.animate(time)
  const rest = new Matrix4()
    .fromArray(mannequin().rig.restMatrices, 16 * mannequin().rig.indexOf('Head'))
    .invert()
  for (const instance of [0, 1]) {
    const { x, z } = new Vector3(0, 0, 1).transformDirection(
      crowd.boneMatrix(instance, 'Head', new Matrix4()).multiply(rest),
    )
    expect(Math.atan2(x, z)).toBeCloseTo(progress(0.2, 0.5) - 0.4 * instance, 3)
  }
})

test('a time that is negative or not a number is refused', () => {
  for (const smooth of [-1, NaN]) expect(() => looking({ smooth })).toThrow(/smooth/)
})
