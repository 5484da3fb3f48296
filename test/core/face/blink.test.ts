import { expect, test } from 'vitest'
import { blinkClip } from '../../../src/core/face/blink'
import { influencesAt, steadyFor } from './faces'

const times = Array.from({ length: 4000 }, (_, frame) => frame / 50)
const lids = (options, at = times) => {
  const clip = blinkClip(['blink'], options)
  return at.map((time) => influencesAt(clip, time).blink ?? 0)
}
const shutAt = (values) => times.filter((_, i) => values[i] === 1 && values[i - 1] !== 1)

test('the eyes shut once an interval on average, irregularly, and are mostly open', () => {
  const values = lids({ interval: 2 })
  const blinks = shutAt(values)
  const gaps = blinks.slice(1).map((time, i) => time - blinks[i])
  expect(blinks).toHaveLength(80 / 2)
  expect(Math.max(...gaps) - Math.min(...gaps)).toBeGreaterThan(1)
  expect(values.filter((value) => value === 0).length / values.length).toBeGreaterThan(0.85)
})

test('blinks depend on the seed and the time alone', () => {
  expect(lids({ seed: 7 }, times.toReversed()).reverse()).toEqual(lids({ seed: 7 }))
  const seeds = [0, 1, 2, 3, 0.1, 0.2, -1, 2 ** 40]
  expect(new Set(seeds.map((seed) => String(shutAt(lids({ seed }))))).size).toBe(seeds.length)
  for (const seed of seeds) expect(lids({ seed }, [0])).toEqual([0])
})

test.each([true, false])('the clip is steady right up to the next blink (forwards: %s)', (forwards) => {
  const clip = blinkClip(['blink'], { seed: 3 })
  const step = forwards ? 1 : -1
  for (let time = -20; time < 20; time += 0.0371) {
    const steady = steadyFor(clip, time, forwards)
    const open = (ahead) => !influencesAt(clip, time + step * ahead).blink
    if (open(0))
      expect([0.25, 0.5, 0.75, 1].every((share) => open(share * steady)) && !open(steady + 0.01)).toBe(true)
    else expect(steady).toBe(0)
  }
})

test('a whole blink shape is used in place of its two halves', () => {
  const { channels } = blinkClip(['blinkLeft', 'blinkRight', 'blink'])
  expect(channels.map(({ property }) => property)).toEqual(['pose.blink'])
})

test('missing shapes and impossible settings are named', () => {
  expect(() => blinkClip(['Smile'])).toThrow(/no shapes for blinking.*It has: Smile/)
  expect(() => blinkClip(['Lids'], { shapes: ['lids'] })).toThrow(/Did you mean "Lids"/)
  expect(() => blinkClip(['blink'], { interval: 0 })).toThrow(/interval is 0/)
})
