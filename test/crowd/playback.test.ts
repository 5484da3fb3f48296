import fc from 'fast-check'
import {
  kernelInfo,
  Layer,
  ManualBone,
  Rig,
  setLogger,
  Stage,
  Timeline,
  parseModel,
} from 'react-three-sinew/three'
import { Matrix4, PerspectiveCamera } from 'three'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { corpusTest, readCorpus } from '../support/corpus'
import { puppet } from './figures'
import { draw, drawnRoot, expectNear, rootOf } from './readers'

const model = puppet()
const each = (...numbers) => new Float32Array(numbers)
const code = (code) => expect.objectContaining({ code })

function setUp(count = 3, options = {}) {
  const stage = new Stage()
  return { stage, crowd: stage.spawnCrowd(model, count, options) }
}
const xs = (crowd) => Array.from({ length: crowd.count }, (_, i) => rootOf(crowd, i)[0])

afterEach(() => setLogger())

describe.each(['posed', 'sampled'])('a %s crowd', (mode) => {
  test('gives each instance its own offset, speed and start', () => {
    const { stage, crowd } = setUp(3, { mode })
    crowd.play('Slide', { offset: each(0.25, 0, 0), speed: each(1, 3, 1), start: each(0, 0, 0.5) })
    stage.animate(0.75)
    expectNear(xs(crowd), [1, 0.25, 0.25])
  })

  test('changes a speed without a jump, and keeps every other instance as it was', () => {
    const { stage, crowd } = setUp(2, { mode })
    const speed = each(1, 1)
    crowd.play('Slide', { speed })
    stage.animate(1)
    speed[1] = -0.5
    crowd.markChanged(1)
    stage.animate(1.5)
    expectNear(xs(crowd), [1.5, 0.75])
  })

  test('fades one instance to another clip, and an interrupted fade does not jump', () => {
    const { stage, crowd } = setUp(2, { mode })
    crowd.play('Slide')
    stage.animate(0.5)
    crowd.fadeTo(1, 'Rise', { duration: 1, speed: 2 })
    stage.animate(1)
    expectNear(rootOf(crowd, 1), [0.5, 0.5, 0])
    crowd.fadeTo(1, 'Push', { duration: 0.5, offset: 1, loop: false })
    expectNear(rootOf(crowd, 1), [0.5, 0.5, 0])
    stage.animate(1.25)
    expectNear(rootOf(crowd, 1), [0.25 * 1.25, 0.25 * 1.5, 0.5 * 1.25])
    stage.animate(9)
    expectNear([...rootOf(crowd, 0), ...rootOf(crowd, 1)], [1, 0, 0, 0, 0, 2])
  })

  test('keeps its instances when the count changes, and new ones start afresh', () => {
    const { stage, crowd } = setUp(2, { mode })
    crowd.play('Slide')
    crowd.setMatrixAt(0, new Matrix4().makeTranslation(7, 0, 0))
    for (const i of [0, 1]) crowd.fadeTo(i, 'Rise', { duration: 0 })
    crowd.count = 1
    crowd.count = 5000
    stage.animate(1)
    expectNear(
      [0, 1, 4999].flatMap((i) => rootOf(crowd, i)),
      [0, 1, 0, 1, 0, 0, 1, 0, 0],
    )
    expect([crowd.matrices[12], crowd.matrices[4999 * 16]]).toEqual([7, 1])
    expect(crowd.object.children).toHaveLength(4)
  })

  test('may be empty, grow to one and be empty again while it plays', () => {
    const { stage, crowd } = setUp(0, { mode })
    crowd.play('Slide', { weight: each(0.5) })
    stage.animate(0.5)
    crowd.count = 1
    expectNear(xs(crowd), [0.25])
    crowd.count = 0
    stage.animate(1)
    expect(() => rootOf(crowd, 0)).toThrow(/no instance 0 in a crowd of 0/)
  })

  test('needs no mesh', () => {
    const stage = new Stage()
    const crowd = stage.spawnCrowd(new Rig({ bones: [{ name: 'Root' }] }), 1, { mode })
    crowd.addTrack({
      target: 'Root',
      property: 'position',
      sequence: { times: [0, 1], values: [0, 0, 0, 4, 0, 0] },
    })
    stage.animate(0.5)
    expectNear(xs(crowd), [2])
  })

  test('gives all of its memory back', () => {
    const before = kernelInfo().bytesInUse
    const stage = new Stage()
    const crowd = stage.spawnCrowd(puppet(), 100, { mode })
    crowd.play('Sway')
    crowd.count = 900
    stage.animate(1)
    stage.dispose()
    expect(kernelInfo().bytesInUse).toBe(before)
    expect(() => rootOf(crowd, 0)).toThrow(code('disposed'))
  })
})

test('with no renderer, animating poses every instance', () => {
  const { stage, crowd } = setUp()
  crowd.play('Slide', { offset: each(0, 0.5, 1) })
  stage.animate(0.25)
  expectNear(
    [0, 1, 2].map((i) => drawnRoot(crowd, i)),
    [0.25, 0.75, 1.25],
  )
})

test('arrays are read on each frame and never written', () => {
  const { stage, crowd } = setUp(2)
  const [weight, time] = [each(1, 0.5), each(1, 1)]
  crowd.play('Slide', { weight, time })
  stage.animate(5)
  expectNear(xs(crowd), [1, 0.5])
  weight[0] = 0.25
  time[1] = 1.5
  stage.animate(6)
  expectNear(xs(crowd), [0.25, 0.75])
  expect([...weight, ...time]).toEqual([0.25, 0.5, 1, 1.5])
})

test("a controller's and a layer's fade glide each instance from its own change", () => {
  const { stage, crowd } = setUp(2)
  const [weight, layerWeight] = [each(1, 1), each(0, 0)]
  crowd.play('Slide', { weight, fade: 1, time: 1 })
  crowd.play('Rise', { time: 1, layer: new Layer({ blend: 'additive', weight: layerWeight, fade: 2 }) })
  stage.animate(0)
  weight[0] = 0
  stage.animate(0.5)
  weight[1] = 0
  layerWeight[1] = 1
  expect(stage.animate(0.75)).toBe(0)
  expectNear([...rootOf(crowd, 0), ...rootOf(crowd, 1)], [0.25, 0, 0, 0.75, 0.125, 0])
  expect(stage.animate(3)).toBe(Infinity)
})

test("pausing, a timeline and a shared speed act on top of each instance's start", () => {
  const { stage, crowd } = setUp(2)
  const clock = new Timeline(stage.clock, { speed: 0.5 })
  const slide = crowd.play('Slide', { clock, start: each(0, 0.25), speed: 2 })
  stage.animate(1)
  expectNear(xs(crowd), [1, 0.5])
  slide.paused = true
  stage.animate(4)
  expectNear(xs(crowd), [1, 0.5])
})

test('a new start plays a one-shot again for that instance alone', () => {
  const { stage, crowd } = setUp(2)
  const start = each(0, 0)
  crowd.play('Slide', { start, loop: false })
  stage.animate(5)
  start[1] = 5
  stage.animate(5.5)
  expectNear(xs(crowd), [2, 0.5])
})

test('each instance is posed as a single character with the same numbers', () => {
  const number = (min, max) => fc.integer({ min: min * 64, max: max * 64 }).map((n) => n / 64)
  const numbers = fc.record({
    weight: number(0, 2),
    speed: number(-2, 2),
    offset: number(-3, 3),
    start: number(-2, 2),
  })
  const track = fc.record({
    loop: fc.constantFrom(true, false, 'pingpong'),
    both: fc.tuple(numbers, numbers),
  })
  const property = fc.property(fc.tuple(track, track, track), number(0.25, 6), (tracks, time) => {
    const { stage, crowd } = setUp(2)
    const singles = [stage.spawn(model), stage.spawn(model)]
    const layers = [undefined, undefined, new Layer({ blend: 'additive', mask: ['Top'] })]
    tracks.forEach(({ loop, both }, t) => {
      const [clip, layer] = [['Slide', 'Sway', 'Bend'][t], layers[t]]
      const arrays = Object.keys(both[0]).map((key) => [key, each(both[0][key], both[1][key])])
      crowd.play(clip, { loop, layer, ...Object.fromEntries(arrays) })
      singles.forEach((single, i) => single.play(clip, { loop, layer, ...both[i] }))
    })
    // Off the grid of the other numbers, so that no clip is exactly on its seam.
    stage.animate(time + 0.001)
    singles.forEach((single, i) => expectNear(crowd.boneMatrix(i, 'Top', []), single.boneMatrix('Top', [])))
    stage.dispose()
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})

corpusTest("a real model's instances match single characters", async () => {
  const soldier = await parseModel(readCorpus('gltf/Soldier.glb'))
  const stage = new Stage()
  const [crowd, single] = [stage.spawnCrowd(soldier, 2), stage.spawn(soldier)]
  for (const clip of ['Walk', 'Run']) {
    crowd.play(clip, { weight: 0.5, offset: each(0, 0.375) })
    single.play(clip, { weight: 0.5, offset: 0.375 })
  }
  stage.animate(3.1)
  for (const bone of soldier.boneNames) expectNear(crowd.boneMatrix(1, bone, []), single.boneMatrix(bone, []))
})

test('a rule takes a crowd, and a weight for each instance', () => {
  const { stage, crowd } = setUp(4)
  const weight = each(1, 0.25, NaN, -1)
  new ManualBone(crowd, { name: 'Root', position: [4, 0, 0], weight })
  stage.animate(1)
  expectNear(xs(crowd), [4, 1, 0, 0])
  weight[3] = 0.5
  stage.animate(2)
  expect(drawnRoot(crowd, 3)).toBeCloseTo(2)
  expect(() => new ManualBone(stage.spawn(model), { name: 'Root', weight })).toThrow(/for a crowd/)
})

test('an instance is not culled once a bone that only turned is moved into view', () => {
  const { stage, crowd } = setUp(1)
  const camera = new PerspectiveCamera().translateX(100).translateZ(10)
  const bone = new ManualBone(crowd, { name: 'Root', rotation: [0, 1, 0] })
  stage.animate(1)
  draw(crowd.object, camera)
  expect(crowd.instances.drawn).toBe(0)
  bone.position = [100, 0, 0]
  stage.animate(2)
  draw(crowd.object, camera)
  expect(crowd.instances.drawn).toBe(1)
})

describe('bad input', () => {
  test('includes a count that is left out', () => {
    expect(() => new Stage().spawnCrowd(model)).toThrow(/count is undefined/)
  })

  test("in a layer's short array gives a warning too", () => {
    const warnings = []
    setLogger((message) => warnings.push(message))
    const { stage, crowd } = setUp(2)
    crowd.play('Slide', { layer: new Layer({ weight: each(1) }) })
    stage.animate(1)
    expectNear(xs(crowd), [1, 0])
    expect(warnings).toEqual([expect.stringMatching(/shorter than its count/)])
  })

  test('is refused, and leaves the stage and the crowd as they were', () => {
    const { stage, crowd } = setUp(3, { matrices: new Float32Array(48) })
    for (const count of [-1, 1.5, NaN])
      expect(() => stage.spawnCrowd(model, count)).toThrow(code('invalid-value'))
    expect(() => stage.spawnCrowd(model, 1_000_001)).toThrow(code('limit-exceeded'))
    expect(() => stage.spawnCrowd(model, 1, { mode: 'gpu' })).toThrow(/posed, sampled/)
    expect(() => (crowd.count = 4)).toThrow(/"matrices" has 48 numbers.*64/)
    expect(() => crowd.play('Slide', { offset: each(1) })).toThrow(/"offset" has 1 numbers/)
    expect(() => crowd.play('Slide', { weight: [1, 1, 1] })).toThrow(code('invalid-value'))
    expect(() => crowd.fadeTo(0, 'slide')).toThrow(code('unknown-clip'))
    expect(() => rootOf(crowd, 3)).toThrow(/no instance 3 in a crowd of 3/)
    expect(() => stage.spawn(model).play('Slide', { weight: each(1) })).toThrow(/for a crowd/)
    stage.animate(1)
    expectNear(xs(crowd), [0, 0, 0])
  })

  test('in an array spoils no pose, and a short array gives a warning', () => {
    const logger = vi.fn()
    setLogger(logger)
    const { stage, crowd } = setUp(3)
    crowd.play('Slide', { weight: each(NaN, 1, 1), speed: each(1, NaN, 1), offset: each(0, 0, Infinity) })
    crowd.count = 4
    stage.animate(1)
    expectNear(xs(crowd), [0, 1, 1, 0])
    expect(logger.mock.calls.join()).toMatch(/shorter than its count.*not a number/)
  })

  test('includes layers and pose blends in a sampled crowd', () => {
    const { crowd } = setUp(1, { mode: 'sampled' })
    expect(() => crowd.play('Slide', { layer: new Layer() })).toThrow(code('unsupported'))
    expect(() => crowd.blendPoses({ wide: 1 })).toThrow(code('unsupported'))
  })
})
