import { Matrix4, Quaternion } from 'three'
import { expect, test } from 'vitest'
import { mannequin } from 'react-three-sinew/mannequin'
import { morphWeights } from '../../src/testing/readers'
import { Clip, Layer, LivePose, LookAt, RootMotion, toModel } from 'react-three-sinew/three'
import { expectClose, expectRefusal, turn } from '../support/close'
import { corpusTest } from '../support/corpus'
import { faceWith } from '../three/faces'
import { degreesBetween, localTurn, open, positionOf, rotationOf, spawn } from './posing'

const held = (degrees, ...bones) =>
  new Clip({
    channels: bones.map((target) => ({
      target,
      property: 'quaternion',
      sequence: { times: [0], values: turn('y', degrees) },
    })),
  })

/** A mannequin whose head and left arm are animated to 20 degrees. Its bones rest unturned. */
function animated() {
  const scene = spawn(mannequin())
  scene.hero.play(held(20, 'Head', 'LeftArm'))
  const angle = (bone = 'head') => {
    const { y, w } = localTurn(scene.hero, bone)
    return Math.round((Math.atan(y / w) * 36_000) / Math.PI) / 100
  }
  return { ...scene, angle }
}

const both = { head: turn('y', 80), leftUpperArm: turn('y', 80) }
const shown = (hero) =>
  Object.fromEntries(Object.entries(morphWeights(hero)).filter(([, weight]) => weight !== 0))

test('it replaces the bones that arrive by its weight, leaves the others, and gives them back when disposed of', () => {
  const { hero, angle, after } = animated()
  const weight = { current: 1 }
  const live = new LivePose(hero, { bones: { head: both.head }, weight })
  expect([after(10), angle(), angle('leftUpperArm')]).toEqual([Infinity, 80, 20])
  weight.current = 0.5
  after(0.01)
  expect(angle()).toBe(50)
  live.fade = 1
  live.weight = 0
  expect([after(0.5), angle() > 20, after(0.6), angle()]).toEqual([0, true, Infinity, 20])
  live.fade = 0
  live.weight = 1
  expect(angle()).toBe(80)
  live.dispose()
  expect([angle(), hero.tracks.length]).toEqual([20, 1])
})

test("it obeys its layer's mask, weight and order", () => {
  const { hero, angle } = animated()
  const layer = new Layer({ mask: { from: 'neck' }, order: 1 })
  new LivePose(hero, { bones: both, layer })
  expect([angle(), angle('leftUpperArm')]).toEqual([80, 20])
  layer.weight = 0.5
  expect(angle()).toBe(50)
  hero.play(held(0, 'Head'), { layer: new Layer({ order: 0 }) })
  expect(angle()).toBe(40)
  hero.play(held(-30, 'Head'), { layer: new Layer({ order: 2 }) })
  expect(angle()).toBe(-30)
})

test('in an additive layer it adds its turn from the T-pose', () => {
  const { hero, angle } = animated()
  new LivePose(hero, { bones: { head: turn('y', 30) }, layer: new Layer({ blend: 'additive' }) })
  expect(angle()).toBe(50)
})

test('a bone that stops arriving eases back to the animation, and then the stage may sleep', () => {
  const { hero, angle, after } = animated()
  const bones = { current: both }
  new LivePose(hero, { bones })
  after(1)
  bones.current = { leftUpperArm: both.leftUpperArm }
  const frames = Array.from({ length: 20 }, () => ({ steady: after(1 / 60), head: angle() }))
  // Smoothstep's steepest slope is 1.5 times the mean, and a normalised blend adds a little.
  frames.forEach(({ head }, i) => expect((frames[i - 1]?.head ?? 80) - head).toBeLessThan((1.6 * 60) / 18))
  expect([frames[8], frames[19]]).toEqual([
    { steady: 0, head: 50 },
    { steady: Infinity, head: 20 },
  ])
  expect(angle('leftUpperArm')).toBe(80)
})

test('with a timeout, a stream that stalls is let go, and one that repeats itself is not', () => {
  const { hero, angle, after } = animated()
  const live = new LivePose(hero, { bones: both, timeout: 1 })
  after(0)
  for (let i = 0; i < 4; i++) {
    live.bones = structuredClone(both)
    expect([after(0.5), angle()]).toEqual([1, 80])
  }
  after(2, 20)
  expect(angle()).toBe(20)
})

test.each([6, 12, 29])('smoothing goes 19/20 of the way in its time, in %i frames', (frames) => {
  const { hero, angle, after } = animated()
  const live = new LivePose(hero, { bones: both, shapes: { smile: 0 }, smooth: 0.2 })
  after(1)
  live.bones = { head: turn('y', -20).map((value) => -value) }
  live.shapes = { smile: 1 }
  expect([after(0.2, frames), angle(), morphWeights(hero).smile]).toEqual([0, -15, expect.closeTo(0.95)])
  expect([after(1, 60), angle()]).toEqual([Infinity, -20])
})

test('with smoothing a new bone fades in, and a seek shows the stream as it is', () => {
  const { stage, hero, angle, after } = animated()
  const live = new LivePose(hero, { smooth: 0.2 })
  after(1)
  live.bones = both
  after(0.1, 3)
  expect(angle()).toBe(50)
  stage.seek(stage.time)
  expect(angle()).toBe(80)
})

test("MediaPipe's categories find the face's shapes however they are spelt, and unknown ones warn once", () => {
  const { hero, after, warnings } = spawn(toModel(faceWith(['eyeBlink_L', 'jawOpen'])))
  const frame = (score) => ({
    headIndex: -1,
    categories: ['_neutral', 'eyeBlinkLeft', 'jawOpen', 'cheekPuff'].map((categoryName, index) => ({
      index,
      categoryName,
      score: score * index,
    })),
  })
  const live = new LivePose(hero, { shapes: () => frame(0.25) })
  after(1, 10)
  expect(shown(hero)).toEqual({ eyeBlink_L: 0.25, jawOpen: 0.5 })
  live.shapes = frame(0.5).categories
  expect(shown(hero)).toEqual({ eyeBlink_L: 0.5, jawOpen: 1 })
  live.shapes = null
  after(0.15)
  expect(shown(hero)).toEqual({ eyeBlink_L: expect.closeTo(0.25), jawOpen: expect.closeTo(0.5) })
  after(0.2)
  expect([shown(hero), warnings]).toEqual([{}, [expect.stringMatching(/_neutral, cheekPuff/)]])
})

test("a face without ARKit's shapes still blinks, smiles and speaks", () => {
  const { hero } = spawn(mannequin())
  new LivePose(hero, {
    shapes: { eyeBlinkLeft: 1, eyeBlinkRight: 0.5, mouthSmileLeft: 1, jawOpen: 0.25, U: 0.5 },
  })
  expect(shown(hero)).toEqual({ blink: 0.75, smile: 0.5, viseme_aa: 0.25, viseme_U: 0.5 })
})

corpusTest('a head with no body turns and makes faces', async () => {
  const { hero } = spawn(await open('gltf/facecap.glb'))
  const rest = rotationOf(hero.boneMatrix('head', new Matrix4()))
  new LivePose(hero, { bones: both, shapes: { mouthSmileLeft: 1 } })
  const wanted = new Quaternion(...both.head).multiply(rest)
  expect(degreesBetween(rotationOf(hero.boneMatrix('head', new Matrix4())), wanted)).toBeLessThan(0.1)
  expect(shown(hero).mouthSmile_L).toBe(1)
})

test('a bad frame warns once for each fault, and the rest of it shows', () => {
  const { hero, angle, after, warnings } = animated()
  const bones = JSON.parse(
    '{ "__proto__": [0, 0, 0, 1], "leftUperArm": [0, 0, 0, 1], "neck": "up", "chest": {} }',
  )
  new LivePose(hero, {
    bones: () => Object.assign(bones, { head: [0, NaN, 0, 1], leftUpperArm: both.leftUpperArm }),
    shapes: { smile: NaN, sad: '1', angry: 1 },
  })
  after(1, 5)
  expect([angle(), angle('leftUpperArm'), shown(hero)]).toEqual([20, 80, { angry: 1 }])
  const faults = [/__proto__/, /Did you mean "leftUpperArm"/, /"neck"/, /"chest"/, /"head"/, /shape/]
  expect(warnings).toEqual(faults.map((fault) => expect.stringMatching(fault)))
})

test('landmarks in place of rotations warn once', () => {
  const { hero, after, warnings } = spawn(mannequin())
  new LivePose(hero, { bones: Array.from({ length: 33 }, () => ({ x: 0, y: 0, z: 0 })) })
  after(1, 2)
  expect(warnings).toEqual([expect.stringMatching(/landmarks/)])
})

test('bad options throw, and leave nothing behind', () => {
  const { hero } = spawn(mannequin())
  const refuses = (options, code, message) => expectRefusal(() => new LivePose(hero, options), code, message)
  refuses({ smooth: -1 }, 'invalid-value', /smooth/)
  refuses({ axes: 'unity' }, 'invalid-value', /vrm0/)
  refuses({ bones: '{"head":[]}' }, 'invalid-value', /bones/)
  refuses({ humanoid: { head: 'Kopf' } }, 'unknown-bone', /Kopf/)
  refuses({ layer: new Layer({ mask: ['Tail'] }) }, 'unknown-bone', /Tail/)
  expect([hero.tracks, hero.modifiers]).toEqual([[], []])
})

test('a look goes on top of it', () => {
  const { hero, angle } = animated()
  new LivePose(hero, { bones: { head: turn('y', 40) } })
  expect(angle()).toBe(40)
  new LookAt(hero, { target: [0, 1.475, 100] })
  expect(
    degreesBetween(rotationOf(hero.boneMatrix('leftEye', new Matrix4())), new Quaternion()),
  ).toBeLessThan(1)
})

test('under root motion the hips follow the stream, and a live head does not stop a walk', () => {
  const { hero, after } = spawn(mannequin())
  const sequence = { times: [0, 1], values: [0, 0.83, 0, 0, 0.83, 2] }
  hero.play(new Clip({ channels: [{ target: 'Hips', property: 'position', sequence }] }))
  const live = new LivePose(hero, { bones: both })
  new RootMotion(hero)
  after(0.5, 5)
  expect(hero.object.position.z).toBeCloseTo(1)
  live.bones = { hips: { position: [0.2, -0.1, 0] } }
  after(0.1)
  live.bones = { hips: { position: [0.4, -0.1, 0] } }
  after(0.1)
  expectClose(positionOf(hero, 'hips').toArray(), [0.4, 0.73, 0])
})

test("a crowd follows one stream, each instance by its layer's weight", () => {
  const { stage, after } = spawn(mannequin())
  const herd = stage.spawnCrowd(mannequin(), 3, { mode: 'posed' })
  const live = new LivePose(herd, { layer: new Layer({ weight: Float32Array.of(0, 0.5, 1) }) })
  after(0.1)
  live.bones = both
  after(0.1)
  const turns = [0, 1, 2].map((i) =>
    degreesBetween(rotationOf(herd.boneMatrix(i, 'head', new Matrix4())), new Quaternion()),
  )
  expectClose(turns, [0, 40, 80], 0.05)
})
