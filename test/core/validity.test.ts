import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Director, Layer, Timeline } from 'react-three-sinew/core'
import { between } from '../kernel/arbitraries'
import { ramp, slide, slideClip, xOf } from '../support/one-bone'
import { clipOf, skeletonOf } from './bones'

function keyed(xs, times, options) {
  const channel = slide('bone', xs, times)
  return clipOf({ ...channel, sequence: { ...channel.sequence, ...options } })
}
const steps = keyed([1, 2, 2, 3], [0, 1, 2, 4], { interpolation: 'step', duration: 5 })

test.each([
  ['a moving clip', ramp, {}, 0.5, 0],
  ['a still clip', slideClip([3, 3]), {}, 0.5, Infinity],
  ['a clip that has ended', ramp, { loop: false }, 1, Infinity],
  ['a paused clip', ramp, { paused: true }, 0.5, Infinity],
  ['a clip with no weight', ramp, { weight: 0 }, 0.5, Infinity],
  ['a clip on a layer with no weight', ramp, { layer: new Layer({ weight: 0 }) }, 0.5, Infinity],
  ['a clip that starts later', ramp, { loop: false, start: 3 }, 0.5, 2.5],
  ['a clip that becomes active later', ramp, { active: [2, 3] }, 0.5, 1.5],
  ['a clip that is active no more', ramp, { active: [2, 3] }, 3, Infinity],
  ['a still clip that is active for a while', slideClip([3]), { active: [0, 3] }, 1, 2],
  ['steps, past a key that changes nothing', steps, {}, 1.5, 2.5],
  ['steps at twice the speed', steps, { speed: 2 }, 0.25, 0.25],
  ['steps played backwards', steps, { speed: -1 }, 1.5, 2.5],
  ['steps that are about to loop', steps, {}, 4.25, 0.75],
  ['a hold between two moves', slideClip([0, 1, 1, 2]), {}, 1.25, 0.75],
  [
    'a still clip whose marker is awaited',
    slideClip([3, 3], { markers: [{ name: 'a', time: 0.75 }] }),
    { onEvent() {} },
    0.5,
    0.25,
  ],
])('the result of %s stays valid for as long as it should', (_, clip, options, time, expected) => {
  const skeleton = skeletonOf()
  skeleton.play(clip, options)
  expect(skeleton.animate(time)).toBe(expected)
})

test("a fade is valid for no time, and a timeline's speed scales the answer", () => {
  const director = new Director()
  const clock = new Timeline(director.clock, { speed: 0.5 })
  const controller = skeletonOf(['bone'], director).play(steps, { clock, fade: 0.25 })
  expect(director.animate(0)).toBe(2)
  controller.weight = 0.5
  expect([director.animate(0.25), director.animate(0.5)]).toEqual([0, 1.5])
})

test('nothing changes and no event fires sooner than promised, and 0 is said only when something is about to', () => {
  const quarters = (min, max) => fc.integer({ min: min * 4, max: max * 4 }).map((count) => count / 4)
  const clips = fc
    .record({
      keys: fc.array(fc.tuple(quarters(0, 2), fc.constantFrom(1, 1, 2, 3)), { minLength: 1, maxLength: 5 }),
      interpolation: fc.constantFrom('step', 'linear', 'spline'),
      loop: fc.boolean(),
      marker: quarters(0, 2),
    })
    .map(({ keys, marker, ...options }) => {
      const times = keys.map(([time]) => time).sort()
      const xs = keys.map(([, x]) => x)
      return keyed(xs, times, { ...options, duration: 2.5 }).with({ markers: [{ name: 'a', time: marker }] })
    })
  const options = fc.record({
    loop: fc.constantFrom(true, false, 'pingpong'),
    speed: fc.constantFrom(1, -1, 2, -0.5, 0),
    start: quarters(-1, 2),
    active: fc.option(fc.tuple(quarters(0, 2), quarters(2, 5)), { nil: undefined, freq: 2 }),
  })
  fc.assert(
    fc.property(
      clips,
      options,
      fc.boolean(),
      fc.constantFrom(1, -2),
      between(-1, 6),
      (clip, options, listens, rate, time) => {
        const director = new Director()
        const skeleton = skeletonOf(['bone'], director)
        let events = 0
        const clock = new Timeline(director.clock, { speed: rate })
        skeleton.play(clip, { ...options, clock, onEvent: listens ? () => events++ : undefined })
        const now = time / rate
        const valid = director.animate(now)
        const before = [xOf(skeleton), events]
        const after = (wait) => (director.animate(now + wait), [xOf(skeleton), events])
        if (valid === 0) expect(after(0.02)).not.toEqual(before)
        else for (let i = 1; i < 20; i++) expect(after((Math.min(valid, 12) * i) / 20.001)).toEqual(before)
        skeleton.dispose()
      },
    ),
    { seed: 12, numRuns: 400 },
  )
})
