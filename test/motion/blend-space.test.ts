import { BlendSpace, setLogger, type BlendPlace } from 'react-three-sinew/core'
import { expect, test, vi } from 'vitest'
import { eventLog, hold, oneBone, playTo, ramp, seeded, xOf } from './one-bone'

function spaceOf(places: BlendPlace[]) {
  const skeleton = oneBone()
  const points = places.map((at, i) => ({ at, controller: skeleton.play(hold(i)) }))
  const space = new BlendSpace({ points })
  const weightsAt = (value: BlendPlace) => {
    space.value = value
    skeleton.animate(0)
    return points.map(({ controller }) => controller.influence)
  }
  return { skeleton, space, weightsAt }
}

function gaits(value = 0, onEvent?: ReturnType<typeof eventLog>['onEvent']) {
  const skeleton = oneBone()
  const steps = (...times: number[]) => times.map((time) => ({ name: 'step', time }))
  const walk = skeleton.play(ramp(0, 10, 2, steps(0.4, 1.4)), { name: 'walk', onEvent })
  const run = skeleton.play(ramp(0, 10, 0.5, steps(0.14, 0.39)), { name: 'run', onEvent })
  const points = [walk, run].map((controller, at) => ({ controller, at }))
  return { skeleton, walk, run, space: new BlendSpace({ value, points }) }
}

test('in 1D the two neighbours share the weight, whatever their order, and the ends hold', () => {
  const { weightsAt } = spaceOf([3, 0, 1])
  expect(weightsAt(0.25)).toEqual([0, 0.75, 0.25])
  expect(weightsAt(2.5)).toEqual([0.75, 0, 0.25])
  expect(weightsAt(1)).toEqual([0, 0, 1])
  expect(weightsAt(-4)).toEqual([0, 1, 0])
  expect(weightsAt(99)).toEqual([1, 0, 0])
  expect(spaceOf([5]).weightsAt(1)).toEqual([1])
})

test('in 2D at most three clips play, their places average to the value, and weights never jump', () => {
  const random = seeded(3)
  const grid = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y): [number, number] => [x, y]))
  const corners = grid.filter(([x, y]) => x && y)
  const scattered = Array.from({ length: 8 }, (): [number, number] => [random() - 0.5, random() - 0.5])
  for (const places of [grid, corners, [...corners, ...scattered]]) {
    const { weightsAt } = spaceOf(places)
    for (let i = 0; i < 200; i++) {
      const value = [random() * 2 - 1, i % 4 ? random() * 2 - 1 : 0] as const
      const weights = weightsAt(value)
      const mean = (axis: number) => weights.reduce((sum, weight, k) => sum + weight * places[k][axis], 0)
      expect(weights.filter(Boolean).length).toBeLessThanOrEqual(3)
      expect(weights.reduce((a, b) => a + b)).toBeCloseTo(1, 9)
      expect(Math.hypot(mean(0) - value[0], mean(1) - value[1])).toBeLessThan(1e-8)
      const beside = weightsAt([value[0] + 1e-6, value[1] - 1e-6])
      expect(Math.max(...beside.map((weight, k) => Math.abs(weight - weights[k])))).toBeLessThan(1e-3)
    }
  }
})

test('outside the points, and beside points on one line, the nearest place counts', () => {
  const triangle = spaceOf([
    [0, 0],
    [2, 0],
    [0, 2],
  ])
  expect(triangle.weightsAt({ x: 3, y: 3 })).toEqual([0, 0.5, 0.5])
  const line = spaceOf([
    [0, 0],
    [2, 2],
    [1, 1],
  ])
  expect(line.weightsAt([1, 2])).toEqual([0, 0.5, 0.5])
})

test('clips of different length stay at one phase, and a cycle takes their weighted mean length', () => {
  const { skeleton, walk, run } = gaits(0.5)
  skeleton.animate(1.25 * 3.2)
  expect(walk.time).toBeCloseTo(0.2 * 2)
  expect(run.time).toBeCloseTo(0.2 * 0.5)
  expect(xOf(skeleton)).toBeCloseTo(2, 4)
})

test('a change of value keeps the phase, and leaves no clip slow afterwards', () => {
  const { skeleton, run, space } = gaits(1)
  skeleton.animate(0.1)
  space.value = 0
  expect(xOf(skeleton)).toBeCloseTo(2, 4)
  skeleton.animate(0.5)
  space.value = 1
  expect(run.time).toBeCloseTo(0.2)
  skeleton.animate(0.7)
  expect(run.time).toBeCloseTo(0.4)
  expect(run.speed).toBe(1)
})

test('seeking gives the pose that playing gives', () => {
  const [played, sought] = [gaits(0.3), gaits(0.3)]
  for (const { skeleton, space } of [played, sought]) {
    skeleton.animate(1)
    space.value = 0.8
  }
  playTo(played.skeleton, 7.3, 100)
  sought.skeleton.director.seek(7.3)
  expect(xOf(sought.skeleton)).toBe(xOf(played.skeleton))
})

test("each clip's speed, offset and sync count", () => {
  const skeleton = oneBone()
  const back = skeleton.play(ramp(), { speed: -2 })
  const shifted = skeleton.play(ramp(), { offset: 0.5 })
  const idle = skeleton.play(ramp(0, 1, 5))
  const still = skeleton.play(hold(3, 0))
  const points = [back, shifted, idle, still].map((controller, at) => ({ controller, at, sync: at !== 2 }))
  const space = new BlendSpace({ points })
  skeleton.animate(0.1)
  expect([back.time, shifted.time, idle.time]).toEqual([0.8, 0.7, 0.1].map((time) => expect.closeTo(time)))
  space.value = 1.5
  skeleton.animate(0.2)
  expect(shifted.time).toBeCloseTo(0.8)
  space.value = 3
  skeleton.animate(0.3)
  expect(xOf(skeleton)).toBe(3)
})

test('with a fade the value glides', () => {
  const { skeleton, space } = spaceOf([0, 1])
  space.set({ fade: 2 })
  skeleton.animate(1)
  space.value = 1
  expect(skeleton.animate(1.5)).toBe(0)
  expect(xOf(skeleton)).toBeCloseTo(0.25)
  expect(skeleton.animate(3)).toBe(Infinity)
})

test('each footstep fires once, however the value wanders', () => {
  const { lines, onEvent } = eventLog()
  const { skeleton, space, walk } = gaits(0.5, onEvent)
  const random = seeded(7)
  playTo(skeleton, 60, 3600, () => (space.value = 0.3 + 0.4 * random()))
  space.value = 0
  const phase = walk.position / walk.duration
  const cycles = Math.ceil(phase) + 1
  skeleton.animate(60 + (cycles - phase) * 2 + 0.01)
  expect(walk.time).toBeCloseTo(0.01)
  expect(lines.filter((line) => line.endsWith('step')).length).toBe(2 * cycles)
  expect(lines.filter((line) => line.endsWith('loop')).length).toBe(cycles)
})

test('a space at speed 0 lets a canvas sleep, and a removed clip plays by itself again', () => {
  const { skeleton, space, run } = gaits(0)
  expect(skeleton.animate(0.1)).toBe(0)
  space.set({ speed: 0 })
  expect(skeleton.animate(0.2)).toBe(Infinity)
  space.dispose()
  skeleton.animate(0.3)
  expect([run.influence, run.time]).toEqual([1, 0.3])
})

test('bad points and values are refused, and a bad ref keeps the last pose', () => {
  expect(() => spaceOf([1, 2, 1])).toThrow(/two clips at 1/)
  expect(() => spaceOf([1, [1, 2]])).toThrow(/all numbers or all pairs/)
  expect(() => spaceOf([NaN])).toThrow(/finite/)
  const { skeleton, space, weightsAt } = spaceOf([0, 1])
  expect(() => weightsAt([1, 1])).toThrow(/Give a number/)
  expect(() => weightsAt(NaN)).toThrow(/finite/)
  expect(() => new BlendSpace({ points: [{ at: 0, controller: skeleton.tracks[0].controller }] })).toThrow(
    /twice/,
  )

  const warn = vi.fn()
  setLogger(warn)
  const value = { current: 0.25 }
  space.value = value
  skeleton.animate(1)
  value.current = NaN
  skeleton.animate(2)
  expect(xOf(skeleton)).toBe(0.25)
  expect(warn).toHaveBeenCalledOnce()
})
