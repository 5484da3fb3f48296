// What instances play while their count, their timings and their callbacks change under them.
import {
  BlendSpace,
  Clip,
  ManualBone,
  RootMotion,
  Stage,
  Timeline,
  Transition,
} from 'react-three-sinew/three'
import { Matrix4 } from 'three'
import { describe, expect, test } from 'vitest'
import { hold, ramp } from '../motion/one-bone'
import { boneModel, xOf } from '../support/one-bone'

const marked = ramp(0, 10, 1, [{ name: 'hit', time: 0.5 }])
const xAt = (crowd, instance) => crowd.boneMatrix(instance, 'bone', [])[12]
const travelOf = (crowd, instance) => crowd.matrices[instance * 16 + 14]

function stride(metres) {
  const sequence = { times: [0, 1], values: [0, 0, 0, 0, 0, metres] }
  return new Clip({ channels: [{ target: 'bone', property: 'position', sequence }] })
}

function spawn(count) {
  const stage = new Stage()
  const play = (...times) => times.forEach((time) => stage.animate(time))
  return { stage, play, crowd: stage.spawnCrowd(boneModel(), count) }
}

test.each([
  [{ paused: true }, 4],
  [{ speed: 0.5 }, 6],
])('a one-shot state with an offset for each instance takes %o', (options, x) => {
  const { crowd, play } = spawn(2)
  const shot = crowd.play(ramp(), { loop: false, offset: new Float32Array([0, 0.1]) })
  new Transition({ states: { stand: crowd.play(hold(0)), shot }, to: 'shot' })
  play(0, 0.4)
  shot.set(options)
  play(0.8)
  expect(xAt(crowd, 0)).toBeCloseTo(x)
  expect(xAt(crowd, 1)).toBeCloseTo(x + 1)
})

test("a blend space's array may shrink just before the count does, but not start out short", () => {
  const { crowd, play } = spawn(5)
  const points = () => [0, 1].map((at) => ({ at, controller: crowd.play(hold(4 * at)) }))
  const space = new BlendSpace({ points: points(), value: new Float32Array(5) })
  play(0)
  space.value = new Float32Array([0.5])
  crowd.count = 1
  play(0.1)
  expect(xAt(crowd, 0)).toBeCloseTo(2)
  expect(() => new BlendSpace({ points: points(), value: new Float32Array(0) })).toThrow(/has 0 numbers/)
})

test.each(['easing', 'target', 'weight'])('a crowd may be disposed of in any call of its %s', (where) => {
  for (let fatal = 1; fatal < 8; fatal++) {
    const { stage, crowd, play } = spawn(3)
    let [calls, born] = [-Infinity, undefined]
    const giving = (name, value) => () => {
      if (name !== where || ++calls !== fatal) return value
      crowd.dispose()
      born = stage.spawn(boneModel())
      born.play(ramp(), { start: 0 })
      return value
    }
    const states = { a: crowd.play(ramp()), b: crowd.play(hold(2)) }
    const schedule = [{ at: 0.05, to: 'b' }]
    new Transition({ states, to: 'a', schedule, duration: 2, easing: giving('easing', 0.5) })
    new ManualBone(crowd, { name: 'bone', position: giving('target', [1, 0, 0]) })
    crowd.addModifier({ weight: giving('weight', 1), apply() {} })
    play(0, 0.1)
    calls = 0
    play(0.2, 0.3, 0.35, 0.4)
    expect(xOf(born)).toBeCloseTo(4)
  }
})

describe('an instance that is gone', () => {
  test.each([(crowd) => (crowd.count = 1), (crowd) => crowd.dispose()])('fires no more events', (drop) => {
    const { stage, crowd, play } = spawn(3)
    const heard = []
    const onInstanceEvent = ({ name, instance }) => name === 'hit' && heard.push(instance) && drop(crowd)
    const controller = crowd.play(marked, { onInstanceEvent })
    stage.spawn(boneModel()).addTrack({ clip: ramp(), controller })
    play(0, 0.6)
    expect(heard).toEqual([0])
  })

  test('is not told of, and loses the change that it asked for', () => {
    const { crowd, play } = spawn(3)
    const told = []
    const onChange = ({ instance }) => told.push(instance) && (crowd.count = 1)
    const states = { a: crowd.play(hold(1)), b: crowd.play(hold(2)) }
    const moves = new Transition({ states, to: 'a', onChange })
    play(0, 0.1)
    moves.play('b', { instance: 2 })
    crowd.count = 2
    crowd.count = 3
    expect(moves.stateOf(2)).toBe('a')
    moves.play('b')
    play(0.2)
    expect(told).toEqual([0])
  })

  test('does not travel by the time that passed until it came back', () => {
    const { crowd, play } = spawn(2)
    const time = new Float32Array(2)
    crowd.play(stride(1), { time })
    new RootMotion(crowd)
    play(0)
    crowd.count = 1
    time.fill(5)
    play(0.1)
    crowd.count = 2
    play(0.2)
    expect([travelOf(crowd, 0), travelOf(crowd, 1)]).toEqual([5, 0])
  })
})

describe("an instance's travel", () => {
  test('sets out from its own offset', () => {
    const { stage, crowd, play } = spawn(2)
    crowd.play(stride(1), { time: () => stage.time, offset: new Float32Array([0, 0.7]) })
    new RootMotion(crowd)
    play(0, 0.1)
    expect(travelOf(crowd, 1)).toBeCloseTo(0.1)
  })

  test('adds up far from the origin, where 32 bits round each step', () => {
    const { crowd, play } = spawn(1)
    crowd.setMatrixAt(0, new Matrix4().setPosition(0, 0, 5000))
    crowd.play(stride(1.1))
    new RootMotion(crowd)
    for (let frame = 0; frame <= 1440; frame++) play(frame / 144)
    expect(travelOf(crowd, 0)).toBeCloseTo(5011, 2)
  })

  test('counts a fadeTo that ends within one long frame', () => {
    const { crowd, play } = spawn(1)
    crowd.play(hold(0))
    new RootMotion(crowd)
    play(0)
    crowd.fadeTo(0, stride(4), { duration: 0 })
    play(1)
    crowd.fadeTo(0, hold(0), { duration: 0.5 })
    play(2)
    expect(travelOf(crowd, 0)).toBeCloseTo(4 + (4 * 0.5) / 2)
  })
})

test("one instance's mistake costs the others neither travel nor steps", () => {
  const { crowd, play } = spawn(2)
  const steps = [0, 0]
  let failing
  const fail = (where, instance) => expect([where, instance]).not.toEqual([failing, 0])
  crowd.play(stride(1))
  new RootMotion(crowd, { onMove: ({ instance }) => fail('move', instance) })
  crowd.addModifier({ apply() {}, step: ({ instance }) => void (fail('step', instance), steps[instance]++) })
  play(0)
  failing = 'step'
  expect(() => play(0.1)).toThrow()
  failing = 'move'
  expect(() => play(0.2)).toThrow()
  failing = undefined
  play(0.3)
  expect(travelOf(crowd, 1)).toBeCloseTo(0.3)
  expect(steps).toEqual([12, 18])
})

test('a modifier that reads another instance is refused', () => {
  const { crowd, play } = spawn(2)
  crowd.addModifier({ apply: () => void xAt(crowd, 0) })
  expect(() => play(0)).toThrow(/Instance 0 was read while another/)
})

test('a change that is asked for just after a seek is told, and those that the seek passed are not', () => {
  const { stage, crowd, play } = spawn(1)
  const clock = new Timeline(stage.clock)
  const told = []
  const moves = new Transition({
    states: Object.fromEntries(['a', 'b', 'c'].map((name) => [name, crowd.play(hold(0), { clock })])),
    to: 'a',
    schedule: [{ at: 1, to: 'b' }],
    onChange: ({ from, to }) => told.push(from + to),
  })
  play(0, 0.2)
  clock.seek(2)
  moves.play('c')
  play(0.3)
  expect(told).toEqual(['bc'])
})
