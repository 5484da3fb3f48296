import { describe, expect, test } from 'vitest'
import { expectNumbers, silenceWarnings } from '../../loading/outcome'
import {
  AUTO,
  CONSTANT,
  CONSTANT_NEXT,
  FbxFile,
  keys,
  line,
  open,
  pose,
  TCB,
  USER,
  type Curve,
} from './fbx-file'

silenceWarnings()

/** Expects a curve on a bone's x to have these values, from time, value, time, value and so on. */
async function expectCurve(curve: Curve, ...pairs: number[]) {
  const file = new FbxFile()
  file.animate(file.layer(), file.node('Bone'), 'Lcl Translation', { X: curve })
  const times = pairs.filter((_, i) => i % 2 === 0)
  for (const written of [file.text(), file.binary()]) {
    const model = await open(written)
    const found = times.flatMap((time) => [time, pose(model, time).point('Bone')[0]])
    expectNumbers(found, pairs, 3)
  }
}

describe('between keys', () => {
  test('a constant key holds until the next', () =>
    expectCurve(keys(CONSTANT, 0, 1, 1, 3, 2, 5), 0.99, 1, 1, 3, 1.99, 3, 2, 5))

  test("a key that takes the next one's value has its own only on its frame", () =>
    expectCurve(keys(CONSTANT_NEXT, 0, 1, 1, 3, 2, 5), 0, 1, 0.01, 3, 1, 3, 1.01, 5))

  test('one curve may be constant, then linear, then cubic', () => {
    const { keys: list } = line(0, 0, 1, 2, 2, 4, 3, 6)
    Object.assign(list[0], { flags: CONSTANT })
    Object.assign(list[2], { flags: USER })
    // Flat handles give 3s^2 - 2s^3, which is 5/32 at a quarter.
    return expectCurve({ keys: list }, 0.5, 0, 1.25, 2.5, 2.25, 4 + (2 * 5) / 32)
  })

  test('slopes are in units a second', () => {
    const curve = keys(USER, 0, 0, 2, 0)
    curve.keys[0].data = [4, -4]
    // The parabola 2t(2 - t).
    return expectCurve(curve, 0.5, 1.5, 1, 2)
  })

  test('weights move the handles in time', () => {
    const curve = keys(USER, 0, 0, 1, 1)
    curve.keys[0].weights = [0.9, 0.1]
    // Half way along, the Bezier through the times 0, 0.9, 0.9 and 1 is at 0.8; a quarter of the way, at 0.521875.
    return expectCurve(curve, 0.8, 0.5, 0.521875, 5 / 32)
  })

  // With a slope of m at the middle key, the value half way to the next is the mean plus span x (m - its slope) / 8.
  test.each([
    ['the mean of its two chords', 0, (4 + 0.5) / 2, 0.5],
    ['that of its neighbours, if it ignores time', 0x2000, 5 / 3, 0.5],
    ['no steeper than avoids an overshoot, if it is clamped', 0x6000, 1.5, 0],
  ])('an automatic slope is %s', (_, flags, slope, lastSlope) =>
    expectCurve(keys(AUTO | flags, 0, 0, 1, 4, 3, 5), 2, 4.5 + (2 * (slope - lastSlope)) / 8),
  )

  test('a clamped key beside one of the same value is flat', () =>
    expectCurve(keys(AUTO | 0x1000, 0, 0, 1, 4, 2, 4, 3, 0), 1.25, 4, 1.75, 4))

  test("an automatic key's bias leans it towards a chord", () => {
    const curve = keys(AUTO, 0, 0, 1, 4, 3, 5)
    curve.keys[1].data = [100, 0]
    return expectCurve(curve, 1.5, 4.25, 2, 4.5)
  })

  test('tension, continuity and bias shape a TCB key', () => {
    const curve = keys(TCB, 0, 0, 1, 4, 2, 6)
    curve.keys[1].data = [0.5, 0, 1]
    // Half the slope, all of it from the chord before: 2. The last key takes its one chord, 2 as well.
    return expectCurve(curve, 1.25, 4.5, 1.5, 5)
  })
})

describe('beyond the keys', () => {
  const ramp = line(4, 1, 5, 3)
  const both = (mode: string, count = -1): Curve => ({ ...ramp, before: [mode, count], after: [mode, count] })

  test('the end values hold', () => expectCurve(ramp, 0, 1, 9, 3))
  test('a slope goes on', () => expectCurve(both('K'), 1, -5, 9, 11))
  test('a cycle repeats', () => expectCurve(both('R'), 0.25, 1.5, 3.99, 2.98, 5.01, 1.02, 8.75, 2.5))
  test('a mirrored cycle goes to and fro', () =>
    expectCurve(both('M'), 2.25, 1.5, 3.25, 2.5, 5.25, 2.5, 6.25, 1.5))
  test('a relative cycle builds on the last', () => expectCurve(both('A'), 0.5, -6, 8.5, 10))
  test('a count ends the cycles', () => expectCurve(both('A', 2), 0.5, -3, 6.5, 6, 9, 7))
})

describe('rotations', () => {
  async function spin(curves: Record<string, Curve>) {
    const file = new FbxFile()
    file.animate(file.layer(), file.node('Bone'), 'Lcl Rotation', curves)
    return open(file)
  }

  test.each([360, 720, -3600])('two keys %d degrees apart turn all the way', async (degrees) => {
    const model = await spin({ Z: line(0, 0, 1, degrees) })
    for (const time of [0.07, 0.3, 0.62, 0.9]) {
      const angle = (degrees * time * Math.PI) / 180
      expectNumbers(pose(model, time).point('Bone', [1, 0, 0]), [Math.cos(angle), Math.sin(angle), 0], 3)
    }
  })

  test('each angle follows its own curve, and not the shortest arc', async () => {
    const model = await spin({ X: line(0, 0, 1, 180), Z: line(0, 0, 0.25, 0, 0.75, 180) })
    // A quarter turn about x takes y to z, where one about z leaves it.
    expectNumbers(pose(model, 0.5).point('Bone', [0, 1, 0]), [0, 0, 1], 3)
    const [sin, cos] = [Math.sin(0.375 * Math.PI), Math.cos(0.375 * Math.PI)]
    expectNumbers(
      pose(model, 0.375).point('Bone', [0, 1, 0]),
      [-cos * Math.SQRT1_2, cos * Math.SQRT1_2, sin],
      3,
    )
  })

  test('a baked angle that wraps between two frames does not spin', async () => {
    const model = await spin({ Z: line(0, 170, 1 / 30, 178, 2 / 30, -178, 3 / 30, -170) })
    expectNumbers(pose(model, 1.5 / 30).point('Bone', [1, 0, 0]), [-1, 0, 0], 3)
  })

  test('a smooth baked curve keeps one key a frame, on the frames', async () => {
    const frames = Array.from({ length: 61 }, (_, frame) => frame / 30)
    const baked = keys(AUTO, ...frames.flatMap((time) => [Math.fround(time), 20 * Math.sin(time)]))
    const [{ sequence }] = (await spin({ X: baked })).clips[0].channels
    expect(sequence).toHaveProperty('segments.times', Float64Array.from(frames))
  })
})
