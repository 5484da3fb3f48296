// The numbers come from m3gcore, Ogre 1.12 and the formulas of the glTF specification.
import fc from 'fast-check'
import { Object3D } from 'three'
import { describe, expect, test } from 'vitest'
import { Clip, Sequence, Stage } from 'react-three-sinew/three'
import { between, keysOf } from '../kernel/arbitraries'
import { expectClose, expectRefusal, expectSameTurn, turn } from '../support/close'
import { localOf, skeletonOf } from './bones'

const IDENTITY = [0, 0, 0, 1]
const long = { loop: false, start: -1000, offset: -1000 }

/** Each plays keys on a property, and reads the value at a time. */
const players = {
  'a sequence': (property, keys, time) =>
    new Sequence({ ...keys, rotation: property === 'quaternion' }).sample(time),
  'a bone': (property, sequence, time) => {
    const skeleton = skeletonOf()
    skeleton.play(new Clip({ channels: [{ target: 'bone', property, sequence }] }), long)
    skeleton.animate(time)
    return localOf(skeleton)[property]
  },
  'a property': (property, sequence, time) => {
    const [stage, object] = [new Stage(), new Object3D()]
    stage.animatorOf(object).play(new Clip({ channels: [{ property, sequence }] }), long)
    stage.animate(time)
    return object[property].toArray()
  },
}

describe.each(Object.entries(players))('on %s', (name, play) => {
  const triple = (list) => list?.flatMap((value) => [value, value, value])
  // A bone's curve is promised to 1e-4 radians, which is half that in a quaternion.
  const turnTolerance = name === 'a bone' ? 5e-5 : 1e-5

  function expectNumbers(keys, times, expected) {
    const { values, inTangents, outTangents } = keys
    const wide = {
      ...keys,
      values: triple(values),
      inTangents: triple(inTangents),
      outTangents: triple(outTangents),
    }
    for (const property of ['position', 'scale']) {
      times.forEach((time, i) => expectClose(play(property, wide, time), triple([expected[i]])))
    }
  }
  const expectTurn = (keys, time, expected) =>
    expectSameTurn(play('quaternion', keys, time), expected, turnTolerance)

  test('a loop runs from its last key back to its first, at negative times too', () => {
    expectNumbers(
      { times: [200, 600], values: [10, 40], loop: true, duration: 1000 },
      [800, 100, -100],
      [30, 15, 25],
    )
  })

  test('a spline minds the spacing of its keys, easing at open ends and wrapping in a loop', () => {
    const keys = {
      times: [0, 100, 300, 400],
      values: [0, 10, 30, 20],
      interpolation: 'spline',
      duration: 500,
    }
    expectNumbers(keys, [50, 150, 450], [3.75, 15.625, 20])
    expectNumbers({ ...keys, loop: true }, [50, 150, 450], [3.125, 15.625, 8.75])
  })

  test('two keys at one time make a jump', () => {
    expectNumbers({ times: [0, 100, 100, 200], values: [0, 10, 50, 60] }, [99, 100, 150], [9.9, 50, 55])
  })

  test('slerp goes the short way, unless it is told to keep the signs', () => {
    const keys = { times: [0, 1], values: [...IDENTITY, 0, 0, 0.707107, -0.707107] }
    expectTurn(keys, 0.5, [0, 0, -0.382683, 0.92388])
    expectTurn({ ...keys, arc: 'unflipped' }, 0.5, [0, 0, 0.92388, 0.382683])
  })

  const turns = [...IDENTITY, ...turn('x', 90), ...turn('y', 90)]

  test('squad turns as M3G does', () => {
    const keys = { times: [0, 100, 300], values: turns, interpolation: 'spline', arc: 'unflipped' }
    expectTurn(keys, 50, [0.373654, -0.048517, 0, 0.926298])
    expectTurn(keys, 200, [0.418645, 0.496864, 0, 0.760173])
  })

  test('a spacing-blind spline moves and turns as Ogre does', () => {
    const blind = { interpolation: 'spline', spacing: 'blind' }
    expectNumbers({ ...blind, times: [0, 1, 3, 4], values: [0, 10, 30, 20] }, [0.5, 1.5], [3.75, 15])
    expectTurn({ ...blind, times: [0, 1, 3], values: turns }, 0.5, [0.413496, -0.066483, 0, 0.908076])
  })

  const given = { times: [0, 2], values: [0, 10], outTangents: [4, 0], inTangents: [0, -2] }

  test("glTF's cubic takes tangents per second, and turns by component", () => {
    expectNumbers({ ...given, interpolation: 'cubic' }, [0.5], [2.875])
    const flat = new Array(8).fill(0)
    const keys = {
      times: [0, 2],
      values: [...IDENTITY, ...turn('z', 90)],
      inTangents: flat,
      outTangents: flat,
    }
    expectTurn({ ...keys, interpolation: 'cubic' }, 0.5, [0, 0, 0.115016, 0.993364])
  })

  test('Hermite takes tangents per segment, Bezier control points, and both turn by squad', () => {
    expectNumbers({ ...given, interpolation: 'hermite' }, [0.5], [2.21875])
    expectNumbers({ ...given, interpolation: 'bezier' }, [0.5], [1.5625])
    const keys = {
      times: [0, 2],
      values: [...IDENTITY, ...turn('z', 90)],
      outTangents: [...turn('x', 30), ...IDENTITY],
      inTangents: [...IDENTITY, ...turn('y', 60)],
    }
    for (const interpolation of ['hermite', 'bezier'])
      expectTurn({ ...keys, interpolation }, 0.5, [0.075669, 0.050122, 0.12313, 0.988231])
  })

  test('steps hold each key, and the ends hold outside the keys', () => {
    const keys = { times: [1, 2, 3], values: [4, 5, 6], interpolation: 'step' }
    expectNumbers(keys, [0, 1, 1.999, 2, 3, 9], [4, 4, 4, 5, 6, 6])
  })

  test('only the valid range counts, and it may wrap round the end of the list', () => {
    const ring = { times: [30, 99, 10, 20], values: [7, 99, 1, 3] }
    expectNumbers({ ...ring, validRange: [2, 0] }, [0, 15, 25, 50], [1, 2, 5, 7])
    expectNumbers({ ...ring, validRange: [2, 3] }, [0, 15, 25], [1, 2, 3])
  })
})

test('every kind of curve passes through its keys', () => {
  fc.assert(
    fc.property(fc.oneof(keysOf('position'), keysOf('quaternion')), (keys) => {
      const sequence = new Sequence(keys)
      for (const time of keys.times) {
        const key = keys.times.lastIndexOf(time)
        const wanted = keys.values.slice(key * sequence.size, (key + 1) * sequence.size)
        if (keys.rotation) expectSameTurn(sequence.sample(time), wanted, 1e-14)
        else expect([...sequence.sample(time)]).toEqual(wanted)
      }
    }),
    { seed: 8, numRuns: 300 },
  )
})

test('every kind of rotation stays at unit length', () => {
  fc.assert(
    fc.property(keysOf('quaternion'), between(-3, 5), (keys, time) => {
      expect(Math.hypot(...new Sequence(keys).sample(time))).toBeCloseTo(1, 12)
    }),
    { seed: 9, numRuns: 300 },
  )
})

test('the right key is found among many that are unevenly spaced', () => {
  const times = Array.from({ length: 20_000 }, (_, key) => key ** 2)
  const sequence = new Sequence({ times, values: times.map((_, key) => key), interpolation: 'step' })
  fc.assert(
    fc.property(between(0, 19_999 ** 2), (time) => sequence.sample(time)[0] === Math.floor(Math.sqrt(time))),
    { seed: 10, numRuns: 500 },
  )
})

test.each([
  ['keys out of order', { times: [0, 2, 1], values: [0, 0, 0] }, /key 2 \(time 1\) follows key 1 \(time 2\)/],
  ['a loop with no duration', { times: [0, 2], values: [0, 1], loop: true }, /no duration.*key 1/],
  ['a duration before the last key', { times: [0, 2], values: [0, 1], duration: 1 }, /duration is 1.*key 1/],
  ['a value that is NaN', { times: [0, 1], values: [0, NaN] }, /value of key 1 is NaN/],
  ['no keys', { times: [], values: [] }, /0 times/],
  ['values left over', { times: [0, 1], values: [0, 1, 2] }, /2 times and 3 numbers/],
  ['missing tangents', { times: [0, 1], values: [0, 1], interpolation: 'bezier' }, /needs an in-tangent/],
  ['a rotation of three numbers', { times: [0], values: [0, 0, 0], rotation: true }, /x, y, z and w/],
  ['a valid range past the keys', { times: [0], values: [0], validRange: [0, 1] }, /keys are 0 to 0/],
])('a sequence with %s is refused', (_, keys, message) => {
  expectRefusal(() => new Sequence(keys), 'invalid-keys', message)
})

test('a clip names the channel whose keys are wrong', () => {
  const channels = [{ target: 'Hips', property: 'scale', sequence: { times: [1, 0], values: [0, 0] } }]
  expectRefusal(
    () => new Clip({ name: 'Hop', channels }),
    'invalid-keys',
    /"Hop", scale of "Hips".*out of order/,
  )
})
