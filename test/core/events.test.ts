import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Director } from 'react-three-sinew/core'
import { ramp, xOf } from '../support/one-bone'
import { skeletonOf } from './bones'

const marked = (times, duration = 1) =>
  ramp.with({ duration, markers: Object.entries(times).map(([name, time]) => ({ name, time })) })

/** `to` animates through some times, and returns the names of the events since it was last called. */
function listen(clip, options = {}) {
  const director = new Director()
  const skeleton = skeletonOf(['bone'], director)
  const heard = []
  const onEvent = ({ name }) => heard.push(name)
  const controller = skeleton.play(clip, { onEvent, ...options })
  function to(...times) {
    for (const time of times) director.animate(time)
    return heard.splice(0).join(' ')
  }
  return { director, skeleton, controller, onEvent, to }
}

test('a marker at 0 fires once, and once a lap when looping', () => {
  expect(listen(marked({ a: 0 }), { loop: false }).to(0, 0, 0.5, 1, 1.5)).toBe('start a end')
  expect(listen(marked({ a: 0 })).to(0, 0.5, 1, 1, 1.5, 2.5)).toBe('start a loop a loop a')
})

test('a long frame loses no events, forwards or backwards', () => {
  const { to, controller } = listen(marked({ a: 0.5 }))
  expect(to(3.2)).toBe('start a loop a loop a loop')
  expect(controller.time).toBeCloseTo(0.2)
  expect(to(0.1)).toBe('loop a loop a loop a')
})

test('markers at both ends fall on either side of the seam', () => {
  const clip = marked({ first: 0, last: 1 })
  expect(listen(clip).to(1.5)).toBe('start first last loop first')
  expect(listen(clip, { speed: -1 }).to(1.5)).toBe('start last first loop last')
  expect(listen(clip, { speed: -1, loop: false }).to(1.5)).toBe('start last first end')
})

test('a ping-pong meets its markers in both directions, and those at the turn once', () => {
  const clip = marked({ first: 0, a: 0.25, b: 0.75, last: 1 })
  expect(listen(clip, { loop: 'pingpong' }).to(2.5)).toBe('start first a b last loop b a first loop a')
})

test('frames that land on a seam that floats cannot hold lose nothing', () => {
  for (const duration of [0.1, 0.3, 0.7, 1.1, 1 / 3]) {
    for (const sign of [1, -1]) {
      const clip = marked({ first: 0, last: duration }, duration)
      const seams = Array.from({ length: 40 }, (_, lap) => lap * duration)
      const near = seams.flatMap((time) => [time * (1 - 2e-16), time, time * (1 + 2e-16)])
      const end = 40.5 * duration
      const heard = (times) => listen(clip).to(...[...times, end].map((time) => sign * time))
      expect(heard(near.slice(3))).toBe(heard([]))
    }
  }
})

test('an active interval starts and ends its clip, and is half open', () => {
  const clip = marked({ a: 0, b: 0.5 })
  expect(listen(clip, { active: [2, 3.75] }).to(1, 9)).toBe('start a b loop a b end')
  expect(listen(clip, { active: [2, 4] }).to(1, 2, 3, 4, 5)).toBe('start a b loop a b end')
  const { director, to } = listen(clip, { active: [2, 3.75] })
  director.seek(9)
  expect(to(0)).toBe('start b a loop b a end')
})

test('the events of several controllers come in order of world time', () => {
  const { skeleton, onEvent, to } = listen(marked({ late: 0.25 }), { active: [4, 4.5] })
  skeleton.play(marked({ early: 0.75 }), { active: [1, 2], loop: false, onEvent })
  skeleton.play(marked({ slow: 0.3 }), { speed: 0.1, onEvent })
  expect(to(5)).toBe('start start early end slow start late end')
})

test('a seek gives the pose and fires nothing, and playback carries on from there', () => {
  const { director, skeleton, controller, to } = listen(marked({ a: 0.25, b: 0.75 }))
  director.seek(5.5)
  expect([xOf(skeleton), to()]).toEqual([5, ''])
  expect(to(5.8)).toBe('b')
  controller.time = 0.2
  expect(to(5.9)).toBe('a')
})

test('a clip that starts later fires nothing until then, and again when it is restarted', () => {
  const { controller, to } = listen(marked({ a: 0 }), { start: 2, loop: false })
  expect(to(0, 1.9)).toBe('')
  expect(to(2, 4, 5)).toBe('start a end')
  controller.start = 5
  expect(to(7)).toBe('start a end')
})

test('a clip of no length starts and ends at once', () => {
  expect(listen(marked({ a: 0 }, 0), { loop: false }).to(0, 1)).toBe('start a end')
})

test('markers are silent with no weight, and while disabled', () => {
  const { controller, to } = listen(marked({ a: 0.5 }), { weight: 0 })
  expect(to(0.75)).toBe('start')
  controller.weight = 1
  controller.enabled = false
  expect(to(1.75)).toBe('')
  controller.enabled = true
  expect(to(2.75)).toBe('loop a')
})

test('time added by hand fires what it passes', () => {
  const { controller, to } = listen(marked({ a: 0.5 }), { speed: 0 })
  to(0)
  controller.addTime(1.75)
  expect(to(0)).toBe('a loop a')
})

test('listeners see every pose ready, and may stop what they listen to', () => {
  const seen = []
  const { director, skeleton, controller, to } = listen(ramp, {
    loop: false,
    onEnd() {
      seen.push(xOf(skeleton), xOf(later))
      controller.stop()
    },
  })
  const later = skeletonOf(['bone'], director)
  later.play(ramp)
  to(0.75, 1.5, 3)
  expect([...seen, xOf(skeleton)]).toEqual([10, 5, 0])
})

test('a listener that throws costs the others nothing', () => {
  const { skeleton, to } = listen(marked({ a: 0.5 }))
  skeleton.play(ramp, {
    onEvent() {
      throw new Error('mine')
    },
  })
  expect(() => to(0.75)).toThrow('mine')
  expect(to()).toBe('start a')
})

test('a getter that throws costs later skeletons neither their frame nor their events', () => {
  const director = new Director()
  const [broken, sound] = [0, 1].map(() => skeletonOf(['bone'], director))
  let fails = false
  broken.play(ramp, {
    weight() {
      if (fails) throw new Error('mine')
      return 1
    },
  })
  const heard = []
  sound.play(marked({ a: 0.5 }), { onEvent: ({ name }) => heard.push(`${name} at ${xOf(sound)}`) })
  director.animate(0)
  fails = true
  expect(() => director.animate(0.75)).toThrow('mine')
  expect(heard).toEqual(['start at 0', 'a at 7.5'])
  fails = false
  director.animate(0.875)
  expect([xOf(broken), xOf(sound), heard.length]).toEqual([8.75, 8.75, 2])
})

// Eighths are exact in floats, so frames land right on markers, seams and the ends of intervals.
const eighths = (min, max) => fc.integer({ min: min * 8, max: max * 8 }).map((count) => count / 8)

test('any slicing of a span of time fires the same events in the same order', () => {
  const options = fc.record({
    loop: fc.constantFrom(true, false, 'pingpong'),
    speed: fc.constantFrom(1, -1, 2, -0.5),
    start: fc.option(eighths(-2, 3), { nil: undefined }),
    offset: fc.oneof(fc.constant(0), eighths(-1, 2)),
    active: fc.option(
      fc.tuple(eighths(-3, 3), eighths(0, 4)).map(([from, length]) => [from, from + length]),
      { nil: undefined, freq: 2 },
    ),
  })
  const markers = fc.array(fc.oneof(fc.constantFrom(0, 1), eighths(0, 1)), { maxLength: 4 })
  const cuts = fc.array(eighths(0, 6), { maxLength: 30, size: 'max' })
  fc.assert(
    fc.property(options, markers, cuts, fc.constantFrom(1, -1), (options, times, cuts, sign) => {
      const clip = marked({ ...times })
      const heard = (list) => listen(clip, options).to(...[...list, 6].map((time) => sign * time))
      // Which way a first frame of no length is heading can't be known.
      const sliced = cuts.filter((time) => sign > 0 || time > 0).sort((a, b) => a - b)
      expect(heard(sliced)).toBe(heard([]))
    }),
    { seed: 11, numRuns: 1500 },
  )
})

test('a loop that is turned round does not start again as it passes its beginning', () => {
  const { controller, to } = listen(marked({ a: 0.5 }))
  expect(to(0.25)).toBe('start')
  controller.speed = -1
  expect(to(1.25)).toBe('loop a')
})
