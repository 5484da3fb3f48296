import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { Speech } from '../../../src/core/face/speech'
import { influencesAt, OCULUS, oneASecond, steadyFor } from './faces'

const play = (cues, options?) => new Speech(cues, options).toClip(OCULUS)

const anyCues = fc
  .array(
    fc.tuple(
      fc.constantFrom('P', 'AA1', 'AY', 'S', 'OW0', 'sil', 'F'),
      fc.integer({ min: 2, max: 40 }),
      fc.constantFrom(0, 0.5, 1),
    ),
    { minLength: 1, maxLength: 12 },
  )
  .map((sounds) => {
    let time = 0
    return sounds.map(([value, hundredths, share]) => {
      const start = time
      time += hundredths / 100
      return { value, start, end: share ? start + share * (time - start) : undefined }
    })
  })
const times = Array.from({ length: 120 }, (_, i) => i * 0.0237 - 0.1)
const seeded = { seed: 1, numRuns: 40 }

test('one sound eases into the next, centred on their boundary', () => {
  const clip = play(oneASecond('aa PP'), { transition: 0.2 })
  expect(influencesAt(clip, 0.9)).toEqual({ viseme_aa: 1 })
  // Smoothstep at a quarter is 3/16 - 2/64.
  expect(influencesAt(clip, 0.95)).toEqual({ viseme_aa: 27 / 32, viseme_PP: 5 / 32 })
  expect(influencesAt(clip, 1)).toEqual({ viseme_aa: 0.5, viseme_PP: 0.5 })
  expect(influencesAt(clip, 1.1)).toEqual({ viseme_PP: 1 })
})

test('with no transition the shapes switch at the cue', () => {
  const clip = play(oneASecond('aa PP'), { transition: 0 })
  expect([0, 0.999, 1, 2].map((time) => influencesAt(clip, time))).toEqual([
    { viseme_aa: 1 },
    { viseme_aa: 1 },
    { viseme_PP: 1 },
    {},
  ])
})

test('the lips meet for a very short "p"', () => {
  const clip = play([
    { value: 'AA', start: 0 },
    { value: 'P', start: 0.3 },
    { value: 'AA', start: 0.32 },
  ])
  expect(influencesAt(clip, 0.31)).toEqual({ viseme_PP: 1 })
})

test('the mouth rests where an audio clock stops, in pauses, and ever after', () => {
  const clip = play([
    { value: 'aa', start: 0, end: 1 },
    { value: 'O', start: 2, end: 3 },
  ])
  for (const time of [-1, 0, 1.5, 3, 3.5, 1e9]) expect(influencesAt(clip, time)).toEqual({})
  expect(clip.duration).toBe(3)
  expect([steadyFor(clip, 3, true), steadyFor(clip, 0, false)]).toEqual([Infinity, Infinity])
  expect(steadyFor(clip, 1.5, true)).toBeCloseTo(0.5 - 0.06)
})

test('a gap left by rounding does not shut the mouth', () => {
  const clip = play([
    { value: 'aa', start: 0, end: 0.49 },
    { value: 'AH', start: 0.5, end: 1 },
  ])
  expect(influencesAt(clip, 0.495)).toEqual({ viseme_aa: 1 })
})

test('a diphthong moves from its first vowel to its second', () => {
  const clip = play(oneASecond('OY1'))
  expect([influencesAt(clip, 0.3), influencesAt(clip, 0.8)]).toEqual([{ viseme_O: 1 }, { viseme_I: 1 }])
})

test('influences never jump, and never add up to more than 1', () => {
  const check = (cues) => {
    const clip = play(cues)
    for (const time of [...times, ...cues.flatMap(({ start, end }) => [start, end ?? 0])]) {
      const [before, after] = [influencesAt(clip, time - 1e-7), influencesAt(clip, time + 1e-7)]
      for (const name of OCULUS) expect(Math.abs((before[name] ?? 0) - (after[name] ?? 0))).toBeLessThan(1e-3)
      expect(Object.values(after).reduce((sum, value) => sum + value, 0)).toBeLessThan(1 + 1e-8)
    }
  }
  fc.assert(fc.property(anyCues, check), { ...seeded, numRuns: 15 })
})

test('nothing changes for as long as the clip says that it is steady', () => {
  const check = (cues, forwards) => {
    const clip = play(cues)
    for (const time of times) {
      const span = Math.min(steadyFor(clip, time, forwards), 10) * (forwards ? 1 : -1)
      for (const share of [0.5, 1])
        expect(influencesAt(clip, time + share * span)).toEqual(influencesAt(clip, time))
    }
  }
  fc.assert(fc.property(anyCues, fc.boolean(), check), seeded)
})

test('cues appended one by one to a playing clip give the same motion as all at once', () => {
  const check = (cues) => {
    const speech = new Speech()
    const [streamed, whole] = [speech.toClip(OCULUS), play(cues)]
    for (const cue of cues) speech.append([cue])
    expect(times.map((time) => influencesAt(streamed, time))).toEqual(
      times.map((time) => influencesAt(whole, time)),
    )
  }
  fc.assert(fc.property(anyCues, check), seeded)
})

test('a piece timed from its own start needs an offset, and is not half added without one', () => {
  const speech = new Speech(oneASecond('aa O'))
  expect(() => speech.append(oneASecond('U PP'))).toThrow(/start at 0 s, before the last one.*offset/)
  expect(() => speech.append(oneASecond('U nope'), 2)).toThrow(/Cue 1.*"nope"/)
  expect(speech.duration).toBe(2)
  speech.append(oneASecond('U PP'), speech.duration)
  expect([speech.duration, influencesAt(speech.toClip(OCULUS), 2.5)]).toEqual([4, { viseme_U: 1 }])
})

test('a cut drops what follows, keeps the past, and lets a new sentence follow', () => {
  const speech = new Speech(oneASecond('aa O U'))
  const clip = speech.toClip(OCULUS)
  speech.cut(1.5)
  expect([0.5, 1.5, 2.5].map((time) => influencesAt(clip, time))).toEqual([{ viseme_aa: 1 }, {}, {}])
  speech.append(oneASecond('FF'), 1.6)
  expect(influencesAt(clip, 2)).toEqual({ viseme_FF: 1 })
  speech.cut()
  expect([speech.duration, influencesAt(clip, 0.5), steadyFor(clip, 0.5, true)]).toEqual([0, {}, Infinity])
})

test('listeners hear of each change until they leave', () => {
  const speech = new Speech()
  const listener = vi.fn()
  const leave = speech.subscribe(listener)
  speech.append(oneASecond('aa'))
  speech.cut()
  leave()
  speech.append(oneASecond('aa'))
  expect(listener).toHaveBeenCalledTimes(2)
})
