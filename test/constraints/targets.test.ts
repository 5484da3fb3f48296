import { Group, Object3D, Scene, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { mannequin } from 'react-three-sinew/mannequin'
import { LookAt, Reach, Stage } from 'react-three-sinew/three'
import { allMatrices, carried, greatestGap, spawn, worldPosition } from './figures'

const drawnAt = (object) => new Vector3().setFromMatrixPosition(object.matrixWorld)

test('a target and a character that move after the frame are drawn together', () => {
  const hero = spawn(mannequin())
  const [cart, tray, ball] = [new Group(), new Group(), new Object3D()]
  const scene = new Scene().add(cart.add(hero.object), tray.add(ball))
  const hand = hero.bone('LeftHand')
  new Reach(hero, { bone: 'LeftHand', target: ball })
  for (let frame = 1; frame < 4; frame++) {
    hero.animate(frame)
    cart.position.x = frame
    tray.position.set(frame + 0.3, 1, frame / 20)
    scene.updateMatrixWorld()
    expect(drawnAt(hand).distanceTo(tray.position)).toBeLessThan(1e-5)
  }
})

test('a target on a character that is animated later in the frame is not a frame behind', () => {
  const stage = new Stage()
  const [follower, leader] = [stage.spawn(mannequin()), stage.spawn(mannequin())]
  leader.object.position.set(0.5, 0, 0.1)
  leader.play('Walk')
  new Reach(follower, { bone: 'LeftHand', target: leader.bone('RightShoulder') })
  for (const time of [0.1, 0.35, 0.2]) {
    stage.animate(time)
    expect(
      worldPosition(follower, 'LeftHand').distanceTo(worldPosition(leader, 'RightShoulder')),
    ).toBeLessThan(1e-5)
  }
})

test.each([
  ['a live bone', (hero) => hero.bone('RightHand')],
  ["one of three's bones", (hero) => hero.threeBones()[hero.rig.indexOf('RightHand')]],
])('a target on %s of the same character is found in the pose being made', (_, carrier) => {
  const hero = spawn(mannequin())
  hero.play('Walk')
  const grip = new Object3D().translateZ(0.05)
  carrier(hero).add(new Group().add(grip))
  const held = new Vector3(0, 1.1, 0.2)
  new Reach(hero, { bone: 'LeftHand', target: grip, order: 3 })
  new Reach(hero, { bone: 'RightHand', target: held })
  for (const time of [0.1, 0.6]) {
    held.y += 0.05
    hero.animate(time)
    const expected = held.clone().addScaledVector(carried(hero, 'RightHand', [0, 0, 1]), 0.05)
    expect(worldPosition(hero, 'LeftHand').distanceTo(expected)).toBeLessThan(1e-5)
  }
})

test('looking at its own hand, which the look moves, has no history', () => {
  const poseAfter = (times) => {
    const hero = spawn(mannequin())
    hero.play('PickUp')
    new LookAt(hero, { target: hero.bone('RightHand') })
    for (const time of times) hero.animate(time)
    const sight = worldPosition(hero, 'RightHand').sub(worldPosition(hero, 'Head'))
    expect(carried(hero, 'Head', [0, 0, 1]).angleTo(sight)).toBeLessThan(1e-3)
    return allMatrices(hero)
  }
  expect(poseAfter([0.3, 0.9, 1.2, 1.3])).toEqual(poseAfter([1.3]))
})

test('a ring of characters can each watch the next', () => {
  const stage = new Stage()
  const ring = Array.from({ length: 40 }, (_, i) => {
    const each = stage.spawn(mannequin())
    each.object.rotateY((i * Math.PI) / 20).translateX(-9)
    return each
  })
  ring.forEach((each, i) => new LookAt(each, { target: ring[(i + 1) % 40].bone('Head') }))
  stage.animate(0)
  // Each stands along the tangent, which is half a step's angle off the chord.
  expect(carried(ring[0], 'Head', [0, 0, 1]).x).toBeCloseTo(Math.sin(Math.PI / 40), 3)
})

test('a fade takes its time and keeps the frames coming, and disposing gives the pose back', () => {
  const hero = spawn(mannequin())
  const rest = allMatrices(hero)
  const look = new LookAt(hero, {
    target: [1000 * Math.sin(1), 1.33, 1000 * Math.cos(1)],
    weight: 0,
    fade: 2,
  })
  expect(hero.animate(1)).toBe(Infinity)
  look.weight = 1
  expect(hero.animate(1.5)).toBe(0)
  expect(carried(hero, 'Head', [0, 0, 1]).x).toBeCloseTo(Math.sin(0.25), 3)
  expect(hero.animate(3)).toBe(Infinity)
  look.dispose()
  look.dispose()
  expect(greatestGap(allMatrices(hero), rest)).toBe(0)
  expect(hero.modifiers).toEqual([])
})

test('a character whose inputs stand still is not posed again', () => {
  const hero = spawn(mannequin())
  new LookAt(hero, { target: new Object3D().translateZ(3) })
  hero.animate(0)
  const { version } = hero.renderer
  hero.animate(1)
  hero.object.updateMatrixWorld()
  expect(hero.renderer.version).toBe(version)
})

test('a character that is missing or disposed of is refused', () => {
  const hero = spawn(mannequin())
  hero.dispose()
  expect(() => new LookAt(hero)).toThrow(/dispose/)
  expect(() => new LookAt(null)).toThrow(/character is null/)
})
