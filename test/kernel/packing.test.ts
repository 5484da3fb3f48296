import fc from 'fast-check'
import { Matrix4, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Clip, kernelInfo, Rig, Sequence, Skeleton } from 'react-three-sinew/core'
import { expectClose, gap, turn } from '../support/close'
import { slide, xOf } from '../support/one-bone'
import { between, bones, channelsOf, keysOf, listOf } from './arbitraries'

/** One unit across, with bones enough for a clip to be worth packing. */
const flat = (count, rest = {}) =>
  new Rig({
    bones: Array.from({ length: count }, (_, i) => ({ name: `b${i}`, position: [1, 0, 0], ...rest })),
  })

function localOf(skeleton, bone) {
  const local = { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3() }
  skeleton.localMatrix(bone, new Matrix4()).decompose(local.position, local.quaternion, local.scale)
  return local
}

/** The rotation between two unit quaternions, by a form that stays exact for small angles. */
function angleBetween(a, b) {
  const chord = (sign) => Math.hypot(...a.map((value, c) => value - sign * b[c]))
  return 4 * Math.asin(Math.min(chord(1), chord(-1)) / 2)
}

/** Many keys that never move: they buy room, so that curves are packed rather than sent down the exact path. */
const ballast = {
  target: 'b3',
  property: 'position',
  sequence: { times: Array.from({ length: 3000 }, (_, i) => i / 1500), values: new Float32Array(9000) },
}

function bytesOf(rig, clip) {
  const skeleton = new Skeleton(rig)
  const before = kernelInfo().bytesInUse
  skeleton.play(clip)
  const bytes = kernelInfo().bytesInUse - before
  skeleton.dispose()
  return bytes
}

test('a packed curve stays within 1e-4 radians and 1e-5 of the size of the model', () => {
  const rig = flat(4)
  const drawn = fc.tuple(keysOf('quaternion'), keysOf('quaternion'), keysOf('position'), keysOf('scale'))
  fc.assert(
    fc.property(drawn, listOf(between(0, 2), 60), (keys, times) => {
      const channels = ['quaternion', 'quaternion', 'position', 'scale'].map((property, i) => ({
        target: i % 3,
        property,
        sequence: new Sequence(keys[i]),
      }))
      const skeleton = new Skeleton(rig)
      skeleton.play(new Clip({ channels: [...channels, ballast], duration: 2.25 }), { loop: false })
      for (const time of [...times, ...keys.flatMap((each) => each.times)]) {
        skeleton.animate(time)
        for (const { target, property, sequence } of channels) {
          const [found, wanted] = [localOf(skeleton, target)[property].toArray(), sequence.sample(time)]
          if (property === 'quaternion') expect(angleBetween(found, wanted)).toBeLessThan(1e-4)
          else expect(gap(found, wanted)).toBeLessThan(1e-5)
        }
      }
      skeleton.dispose()
    }),
    { seed: 4, numRuns: 40, endOnFailure: true },
  )
})

test('a scale near 0.01, as rigs in centimetres have, is kept as closely as one near 1', () => {
  const rig = new Rig({
    bones: [
      { name: 'root', scale: [0.01, 0.01, 0.01] },
      { name: 'tip', parent: 0, position: [100, 0, 0] },
      {},
      { name: 'b3' },
    ],
  })
  const values = [0.01, 0.012, 0.01].flatMap((size) => [size, size, size])
  const sequence = new Sequence({ times: [0, 1, 2], values, interpolation: 'spline' })
  const skeleton = new Skeleton(rig)
  skeleton.play(new Clip({ channels: [{ target: 'root', property: 'scale', sequence }, ballast] }))
  for (let time = 0; time < 2; time += 0.013) {
    skeleton.animate(time)
    expectClose([xOf(skeleton, 'tip')], [100 * sequence.sample(time)[0]], 1e-5)
  }
})

test('jumps are exact, beside channels that move smoothly', () => {
  const stepped = slide('b1', [1, 2, 3], [0, 0.3, 0.7])
  const clip = new Clip({
    channels: [
      slide('b0', [0, 10, 50, 60], [0, 0.3, 0.3, 1]),
      { ...stepped, sequence: { ...stepped.sequence, interpolation: 'step' } },
      {
        target: 'b2',
        property: 'quaternion',
        sequence: { times: [0, 1], values: [...turn('z', 0), ...turn('z', 170)] },
      },
      ballast,
    ],
  })
  const skeleton = new Skeleton(flat(4))
  skeleton.play(clip)
  const at = (time) => (skeleton.animate(time), [xOf(skeleton, 'b0'), xOf(skeleton, 'b1')])
  expect(at(0.3 - 1e-12)).toEqual([10, 1])
  expect(at(0.3)).toEqual([50, 2])
  expect(at(0.7 - 1e-12)[1]).toBe(2)
  expect(at(0.7)[1]).toBe(3)
})

const sourceBytes = (channels) =>
  channels.reduce((sum, { sequence: { times, values, inTangents } }) => {
    const lists = inTangents ? 3 : 1
    return sum + 4 * (times.length + lists * values.length)
  }, 0)

test('a packed clip is at most 8 times the size of its keys', () => {
  const drawn = bones.chain((list) => fc.tuple(fc.constant(list), channelsOf(list)))
  fc.assert(
    fc.property(drawn, ([list, channels]) => {
      expect(bytesOf(new Rig({ bones: list }), new Clip({ channels }))).toBeLessThanOrEqual(
        8 * sourceBytes(channels),
      )
    }),
    { seed: 5, numRuns: 100, endOnFailure: true },
  )
})

test('channels whose keys all fall at different times stay small, and exact', () => {
  const channels = Array.from({ length: 200 }, (_, bone) => {
    const times = Array.from({ length: 50 }, (_, key) => key + bone / 200)
    return slide(
      bone,
      times.map((_, key) => key % 2),
      times,
    )
  })
  const [rig, clip] = [flat(200), new Clip({ channels })]
  expect(bytesOf(rig, clip)).toBeLessThanOrEqual(8 * sourceBytes(channels))
  const skeleton = new Skeleton(rig)
  skeleton.play(clip)
  skeleton.animate(11)
  expectClose(
    channels.map((_, bone) => xOf(skeleton, bone)),
    channels.map((_, bone) => 1 - bone / 200),
  )
})
