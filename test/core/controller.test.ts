import { expect, test } from 'vitest'
import { Controller, Director, Timeline } from 'react-three-sinew/core'
import { expectClose, expectRefusal } from '../support/close'
import { ramp, slide, slideClip, xOf } from '../support/one-bone'
import { clipOf, skeletonOf } from './bones'

function playing(options?, clip = ramp) {
  const director = new Director()
  const skeleton = skeletonOf(['bone'], director)
  const controller = skeleton.play(clip, options)
  const at = (time) => (director.animate(time), xOf(skeleton))
  return { director, skeleton, controller, at }
}

test.each([
  [{}, [-0.25, 0, 0.25, 1, 2.5], [7.5, 0, 2.5, 0, 5]],
  [{ loop: false }, [-1, 0.25, 1, 9], [0, 2.5, 10, 10]],
  [{ loop: 'pingpong' }, [-0.25, 0.25, 1, 1.25, 2.25], [2.5, 2.5, 10, 7.5, 2.5]],
  [{ speed: 2, start: 1, offset: 0.1 }, [1, 1.2], [1, 5]],
  [{ speed: -1, loop: false }, [0, 0.25, 3], [10, 7.5, 0]],
  [{ speed: -1, start: 2 }, [2, 2.25], [10, 7.5]],
  [{ active: [2.25, 3] }, [2.2, 2.25, 2.75, 3], [0, 0, 5, 0]],
  [{ active: [2.25, 3], start: 0 }, [2.2, 2.25], [0, 2.5]],
  [{ paused: true, offset: 0.4 }, [0, 7.7], [4, 4]],
  [{ time: 0.3 }, [0, 7.7], [3, 3]],
])('%j places the clip', (options, times, xs) => {
  expectClose(times.map(playing(options).at), xs)
})

test('a position and then a speed are anchored at the world times given', () => {
  const { controller, at } = playing({ speed: 0.5 }, clipOf(slide('bone', [0, 2000], [0, 2000])))
  controller.setPosition(100, 3000)
  controller.setSpeed(-2, 5000)
  expect([controller.positionAt(5000), controller.positionAt(5200)]).toEqual([1100, 700])
  expectClose([at(5000), at(5200)], [1100, 700], 1e-3)
})

test('changing the speed, pausing and changing the loop cause no jump', () => {
  const { controller, at } = playing()
  at(2.3)
  controller.speed = 2
  expectClose([at(2.3), at(2.4)], [3, 5])
  controller.paused = true
  expectClose([at(9)], [5])
  controller.paused = false
  controller.loop = false
  expectClose([at(9.1), at(12)], [7, 10])
  controller.speed = -1
  expectClose([at(12.25)], [7.5])
})

test('a speed that changes before the active interval does not move the beginning', () => {
  const { controller, at } = playing({ active: [2, 5] })
  at(0.7)
  controller.speed = 2
  expectClose([at(2), at(2.25)], [0, 5])
})

test("a getter's first speed counts from the start, however the first frame is reached", () => {
  const { director, skeleton } = playing({ speed: () => 0.25 })
  director.seek(2)
  expect(xOf(skeleton)).toBe(5)
})

test('refs and getters are read on every frame', () => {
  const weight = { current: 1 }
  let speed = 1
  const { at } = playing({ weight, speed: () => speed })
  expectClose([at(0.2)], [2])
  weight.current = 0.5
  speed = 3
  expectClose([at(0.4)], [4])
})

test('world times as large as Date.now() lose no precision', () => {
  const now = 1_798_190_000_123
  const { director, skeleton, at } = playing({ weight: 0 })
  director.animate(now)
  const controller = skeleton.play(clipOf(slide('bone', [0, 1024], [0, 1024])), { fade: 4 })
  expect(at(now + 1)).toBe(1)
  controller.speed = 0.25
  expect(at(now + 2)).toBe(1.25)
  controller.weight = 0
  expect(at(now + 4)).toBe(1.75 / 2)
})

test('time can be added by hand, as in Ogre', () => {
  const { controller, skeleton } = playing({ speed: 0 })
  controller.addTime(1.25)
  expect([controller.time, xOf(skeleton), controller.hasEnded]).toEqual([0.25, 2.5, false])
  controller.addTime(-0.5)
  expect(controller.time).toBe(0.75)
  controller.loop = false
  controller.addTime(5)
  expect([controller.time, controller.hasEnded]).toEqual([1, true])
  controller.addTime(-0.25)
  expect([controller.time, controller.hasEnded]).toEqual([0.75, false])
  controller.addTime(-5)
  expect([controller.time, controller.hasEnded]).toEqual([0, false])
  controller.time = 0.5
  expect(xOf(skeleton)).toBe(5)
  controller.enabled = false
  expect(xOf(skeleton)).toBe(0)
})

test('one controller drives many tracks, looping over the longest, as they come and go', () => {
  const director = new Director()
  const [short, long] = [skeletonOf(['bone'], director), skeletonOf(['bone'], director)]
  const controller = new Controller()
  short.addTrack({ clip: ramp, controller })
  const track = long.addTrack({ clip: slideClip([0, 10, 20]), controller })
  director.animate(1.5)
  expect([xOf(short), xOf(long), controller.duration]).toEqual([10, 15, 2])
  expect(long.tracks).toEqual([track])
  track.remove()
  expect([xOf(short), xOf(long), controller.duration]).toEqual([5, 0, 1])
})

test('two controllers play one clip with settings of their own', () => {
  const { skeleton, at } = playing()
  skeleton.play(ramp, { speed: 3 })
  expectClose([at(0.2)], [4])
})

test('animating one skeleton leaves the others where they were', () => {
  const { director, skeleton } = playing()
  const other = skeletonOf(['bone'], director)
  const controller = other.play(ramp)
  director.animate(0.25)
  skeleton.animate(0.5)
  expect(controller.time).toBe(0.5)
  expect([xOf(skeleton), xOf(other)]).toEqual([5, 2.5])
})

test('a timeline runs, pauses and seeks by itself', () => {
  const director = new Director()
  const skeleton = skeletonOf(['bone'], director)
  director.animate(100)
  const clock = new Timeline(director.clock, { speed: 0.5 })
  skeleton.play(ramp, { clock })
  director.animate(101)
  clock.paused = true
  director.animate(200)
  expect(xOf(skeleton)).toBe(5)
  clock.seek(0.25)
  expect(xOf(skeleton)).toBe(2.5)
})

test.each([
  [{ weight: NaN }, /weight is NaN/],
  [{ weight: -1 }, /weight is -1.*0 or more/],
  [{ weight: { current: -1 } }, /weight is -1/],
  [{ speed: Infinity }, /speed is Infinity/],
  [{ start: NaN }, /start is NaN/],
  [{ fade: -1 }, /fade is -1/],
  [{ loop: 'once' }, /"once".*pingpong/],
  [{ active: [2, 1] }, /2 to 1/],
])('%o is refused, and what plays is left alone', (options, message) => {
  const { skeleton, at } = playing()
  expectRefusal(() => skeleton.play(ramp, options), 'invalid-value', message)
  expect(at(0.5)).toBe(5)
})

test('a world time that is not a number is refused', () => {
  const { director, at } = playing()
  expectRefusal(() => director.animate(NaN), 'invalid-value', /world time is NaN/)
  expect(at(0.5)).toBe(5)
})
