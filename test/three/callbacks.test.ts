// Whatever a program does in one character's callback, the others play on.
import { Frustum, Group, Object3D, Scene } from 'three'
import { expect, test, vi } from 'vitest'
import { mannequin } from 'react-three-sinew/mannequin'
import * as Sinew from 'react-three-sinew/three'
import { boneModel, ramp, slideClip, xOf } from '../support/one-bone'

const { Clip, Controller, kernelInfo, Layer, LookAt, PlantFeet, RootMotion, Stage, Transition, wear } = Sinew
const code = (code) => expect.objectContaining({ code })
const drawnX = ({ object }) => object.children[0].skeleton.boneTexture.image.data[12]

/** Each has `act` called in the middle of a frame of `hero`. */
const CALLBACKS = {
  onMove: (hero, act) => new RootMotion(hero, { onMove: act }),
  'a weight': (hero, act) => hero.play('Run', { weight: () => (act(), 0.5) }),
  'a speed': (hero, act) => hero.play('Run', { speed: () => (act(), 1) }),
  'a target': (hero, act) => new LookAt(hero, { target: () => (act(), [1, 1, 1]) }),
  ground: (hero, act) => new PlantFeet(hero, { ground: () => (act(), 0.1) }),
  'a modifier': (hero, act) =>
    hero.addModifier({ apply: (pose) => (act(), pose.setScale('Head', { x: 2, y: 2, z: 2 })) }),
  'a step': (hero, act) => hero.addModifier({ apply() {}, step: act }),
  easing(hero, act) {
    const states = { a: hero.play('Run'), b: hero.play('Idle') }
    new Transition({ states, to: 'a', duration: 9, easing: (u) => (act(), u) }).play('b')
  },
  'a curve'(hero, act) {
    const read = (_, out) => (act(), out.set([0, 1, 0]))
    const sequence = { size: 3, duration: 1, loop: true, read, steadyFor: () => 0 }
    hero.play(new Clip({ channels: [{ target: 'Hips', property: 'position', sequence }] }), { weight: 0.5 })
  },
}

function setUp(addCallback, act) {
  const stage = new Stage()
  const hero = stage.spawn(mannequin())
  let isArmed = false
  hero.play('Walk')
  addCallback(hero, () => {
    if (!isArmed) return
    isArmed = false
    act()
  })
  stage.animate(0.1)
  return { stage, hero, arm: () => (isArmed = true) }
}

test.each(Object.entries(CALLBACKS))(
  "disposing of a model's last character in %s leaves a new one whole",
  (_, addCallback) => {
    const bytes = kernelInfo().bytesInUse
    const others = []
    const { stage, hero, arm } = setUp(addCallback, () => {
      hero.dispose()
      // Enough to take all of the memory that it had.
      for (let i = 0; i < 40; i++) others.push(stage.spawn(boneModel()))
      for (const other of others) other.play(ramp.with({}), { start: 0 })
      for (const other of others) xOf(other)
    })
    arm()
    stage.animate(0.2)
    stage.animate(0.3)
    expect(others.map(drawnX)).toEqual(Array(40).fill(expect.closeTo(3, 5)))
    stage.dispose()
    expect(kernelInfo().bytesInUse).toBe(bytes)
  },
)

test.each(Object.entries(CALLBACKS))(
  'an error in %s changes no other character of the rig',
  (_, addCallback) => {
    const { stage, arm } = setUp(addCallback, () => {
      throw new Error('mine')
    })
    const [other, alone] = [stage, new Stage()].map((each) => each.spawn(mannequin()))
    for (const each of [other, alone]) each.play('Run', { start: 0 })
    const drawn = ({ object }) => [...object.getObjectByName('Body').skeleton.boneTexture.image.data]
    arm()
    expect(() => stage.animate(0.2)).toThrow('mine')
    alone.animate(0.2)
    expect(drawn(other)).toEqual(drawn(alone))
    for (const each of [stage, alone]) each.dispose()
  },
)

test('a disposed character is left alone by renderers, and refuses an outfit', () => {
  const stage = new Stage()
  const gone = stage.spawn(boneModel())
  const [mesh] = gone.object.children
  const handle = gone.bone('bone')
  gone.play(ramp)
  stage.animate(0.9)
  gone.dispose()
  const bytes = kernelInfo().bytesInUse
  const next = stage.spawn(boneModel())
  next.play(ramp, { start: 0 })
  stage.animate(0.2)
  mesh.skeleton.update()
  expect(mesh.intersectsFrustum(new Frustum())).toBe(false)
  expect([drawnX(next), handle.position.x]).toEqual([2, 9])
  expect(() => wear(gone, boneModel())).toThrow(code('disposed'))
  next.dispose()
  expect(kernelInfo().bytesInUse).toBe(bytes)
})

test.each(['dispose', 'stop'])('no event comes after %s', (how) => {
  const stage = new Stage()
  const hero = stage.spawn(boneModel())
  const heard = []
  const onEvent = ({ type }) => {
    heard.push(type)
    if (type === 'loop') (how === 'stop' ? walk : hero)[how]()
    else xOf(hero)
  }
  const walk = hero.play(slideClip([0, 10], { markers: [{ name: 'step', time: 0.1 }] }), { onEvent })
  stage.animate(0.5)
  stage.animate(1.5)
  expect(heard).toEqual(['start', 'marker', 'loop'])
})

test('a handle that is asked for, and a child that is swapped, follow at once on a stage of any size', () => {
  const stage = new Stage()
  const cast = Array.from({ length: 80 }, () => stage.spawn(mannequin()))
  const [hero] = cast
  const scene = new Scene().add(hero.object.add(new Group()))
  for (const each of cast) each.play('Walk')
  new LookAt(hero, { target: [1, 2, 3] })
  for (let frame = 0; frame < 70; frame++) {
    stage.animate(frame / 60)
    scene.updateMatrixWorld()
  }
  const child = new Object3D()
  hero.object.remove(hero.object.children.at(-1)).add(child).position.x = 4
  const hand = hero.bone('RightHand')
  scene.updateMatrixWorld()
  expect(child.matrixWorld.elements[12]).toBe(4)
  expect(hand.matrixWorld.elements[12]).toBeCloseTo(4 + hero.boneMatrix('RightHand', [])[12], 5)
})

test("an edit runs no other character's getters again", () => {
  const stage = new Stage()
  const scene = new Scene()
  const weight = vi.fn(() => 1)
  const cast = Array.from({ length: 3 }, () => stage.spawn(boneModel()))
  const [edited] = cast.map(
    (each, i) => (scene.add(each.object), each.play(ramp, { weight: i ? weight : 1 })),
  )
  stage.animate(0.5)
  edited.weight = 0.5
  scene.updateMatrixWorld()
  expect(cast.map(drawnX)).toEqual([2.5, 5, 5])
  expect(cast.map((each) => xOf(each))).toEqual([2.5, 5, 5])
  expect(weight).toHaveBeenCalledTimes(2)
})

test('states that are out are not evaluated, however many there are', () => {
  const hero = new Stage().spawn(boneModel())
  const states = Object.fromEntries(
    Array.from({ length: 500 }, (_, i) => [`s${i}`, hero.play(ramp, { offset: i / 1000 })]),
  )
  const moves = new Transition({ states, to: 's0', duration: 0.1 })
  for (const time of [0.1, 0.2]) hero.animate(time)
  moves.play('s400')
  for (const time of [0.25, 0.4, 0.5]) hero.animate(time)
  expect(Object.values(states).filter(({ isInPlay }) => isInPlay)).toEqual([states.s400])
  expect(xOf(hero)).toBeCloseTo(9, 5)
})

test('a shared controller does not list its tracks again for each character that goes', () => {
  const stage = new Stage()
  const controller = new Controller()
  const model = boneModel()
  const cast = Array.from({ length: 50 }, () => stage.spawn(model))
  for (const each of cast) each.addTrack({ clip: ramp, controller })
  const listed = vi.spyOn(controller, 'tracks', 'get')
  stage.dispose()
  expect(listed.mock.calls.length).toBeLessThan(3)
  expect(controller.tracks).toEqual([])
})

test('a mask or an outfit that is gone gives its memory back', () => {
  const stage = new Stage()
  const hero = stage.spawn(mannequin(), { skinning: 'cpu' })
  const bones = mannequin().rig.names.slice(1, 20)
  const dress = (bone) => {
    const wave = hero.play('Wave', { layer: new Layer({ mask: { from: bone }, blend: 'additive' }) })
    const outfit = boneModel([bone])
    const takeOff = wear(hero, outfit)
    hero.animate(stage.time + 0.1)
    hero.object.children.at(-1).boundingBox.isEmpty()
    wave.stop()
    takeOff()
    hero.animate(stage.time + 0.1)
    return kernelInfo().bytesInUse
  }
  expect(new Set(bones.map(dress)).size).toBe(1)
  stage.dispose()
})
