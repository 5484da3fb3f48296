// A mix takes the short way round, which changes sides as two rotations pass through half a turn apart.
import { Clip, Layer, Rig, Skeleton, Transition } from 'react-three-sinew/core'
import { expect, test } from 'vitest'

const DEGREE = Math.PI / 180
const aboutZ = (degrees) => [0, 0, Math.sin((degrees * DEGREE) / 2), Math.cos((degrees * DEGREE) / 2)]

/** Turns each bone about z, evenly from one angle to another over two seconds. */
function turning(angles: Record<string, [from: number, to: number]>) {
  const channels = Object.entries(angles).map(([target, [from, to]]) => ({
    target,
    property: 'quaternion',
    sequence: { times: [0, 2], values: [...aboutZ(from), ...aboutZ(to)], rotation: true },
  }))
  return new Clip({ channels })
}

const figure = () => new Skeleton(new Rig({ bones: [{ name: 'paw' }, { name: 'tail' }] }))

function angleAt(skeleton, time, bone = 'paw') {
  skeleton.animate(time)
  const [x, y] = skeleton.localMatrix(bone, [])
  return Math.atan2(y, x) / DEGREE
}

/** The most that the paw turns in a thousandth of a second. */
function widestStep(skeleton) {
  const angles = Array.from({ length: 1900 }, (_, i) => angleAt(skeleton, i / 1000))
  return Math.max(...angles.slice(1).map((angle, i) => Math.abs(((angle - angles[i] + 540) % 360) - 180)))
}

const schedule = [{ at: 0.5, to: 'b' }]
/** Passes 180 degrees at 1 s, which is the middle of the fade. */
const PASSING = { paw: [160, 200], tail: [60, 60] }

function fading(from, to) {
  const skeleton = figure()
  const states = { a: skeleton.play(turning(from)), b: skeleton.play(turning(to)) }
  new Transition({ states, to: 'a', duration: 1, schedule })
  return skeleton
}

test('a bone that passes through half a turn apart goes round one way, and the others still mix', () => {
  const skeleton = fading({ paw: [0, 0], tail: [0, 0] }, PASSING)
  expect(widestStep(skeleton)).toBeLessThan(0.5)
  expect(angleAt(skeleton, 0.5)).toBeCloseTo(0, 2)
  expect(angleAt(skeleton, 1.5)).toBeCloseTo(190 - 360, 2)
  const [cos, sin] = [0.75 + 0.25 * Math.cos(30 * DEGREE), 0.25 * Math.sin(30 * DEGREE)]
  expect(angleAt(skeleton, 0.75, 'tail')).toBeCloseTo((2 * Math.atan2(sin, cos)) / DEGREE, 3)
})

test('a bone that stays short of half a turn apart is mixed', () => {
  expect(angleAt(fading({ paw: [0, 0] }, { paw: [178, 178] }), 1)).toBeCloseTo(89, 2)
})

test('the rest pose counts as a side, for a state that lacks the bone and for no state', () => {
  expect(widestStep(fading({ tail: [0, 0] }, PASSING))).toBeLessThan(0.5)
  const skeleton = figure()
  new Transition({ states: { b: skeleton.play(turning(PASSING)) }, to: null, duration: 1, schedule })
  expect(widestStep(skeleton)).toBeLessThan(0.5)
})

test('so does a lower layer', () => {
  const skeleton = figure()
  skeleton.play(turning({ paw: [-90, -90] }))
  const b = skeleton.play(turning({ paw: [70, 110] }), { layer: new Layer() })
  new Transition({ states: { b }, to: null, duration: 1, schedule })
  expect(widestStep(skeleton)).toBeLessThan(0.5)
})

test('three still poses a third of a turn apart do not jump as the heaviest changes', () => {
  const skeleton = figure()
  const [a, b, c] = [0, 120, -120].map((angle) => skeleton.play(turning({ paw: [angle, angle] })))
  const cues = [
    { at: 0.2, to: 'b' },
    { at: 0.6, to: 'c' },
  ]
  new Transition({ states: { a, b, c }, to: 'a', duration: 1, schedule: cues })
  expect(widestStep(skeleton)).toBeLessThan(0.5)
})

test.each([false, true])(
  'of two such fades at once, the upper layer shows (upper first: %s)',
  (upperFirst) => {
    const skeleton = figure()
    const layer = new Layer()
    const upper = [{ paw: [0, 0] }, PASSING, layer]
    const lower = [{ paw: [90, 90] }, { paw: [-70, -110] }, undefined]
    for (const [from, to, layer] of upperFirst ? [upper, lower] : [lower, upper]) {
      const states = { a: skeleton.play(turning(from), { layer }), b: skeleton.play(turning(to), { layer }) }
      new Transition({ states, to: 'a', duration: 1, schedule })
    }
    const alone = fading({ paw: [0, 0] }, PASSING)
    for (const time of [0.6, 0.9, 1.1, 1.4])
      expect(angleAt(skeleton, time)).toBeCloseTo(angleAt(alone, time), 2)
  },
)

test('a frame is the same cold as in order', () => {
  const played = fading({ paw: [0, 0] }, PASSING)
  for (let frame = 0; frame < 19; frame++)
    expect(angleAt(fading({ paw: [0, 0] }, PASSING), frame / 10)).toBe(angleAt(played, frame / 10))
})
