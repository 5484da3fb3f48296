// Random rigs, keys and layers as plain data.
import fc from 'fast-check'
import { Clip, Layer, Rig, Skeleton } from 'react-three-sinew/core'

/** Evenly spread, since a liking for round numbers would land on ties, where either answer is right. */
export const between = (least, most) =>
  fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((step) => least + ((most - least) * step) / 1e6)

export const listOf = (item, length) => fc.array(item, { minLength: length, maxLength: length })

const unit = (q) => q.map((value) => value / Math.hypot(...q))

export const values = {
  position: listOf(between(-1, 1), 3),
  quaternion: listOf(between(-1, 1), 4).map(unit),
  scale: listOf(between(0.6, 1.4), 3),
}

const GIVEN_TANGENTS = ['hermite', 'bezier', 'cubic']

/** Keys of any kind within two seconds, on a coarse grid or anywhere; some fall together and make jumps. */
export function keysOf(property) {
  const time = fc.oneof(
    between(0, 2),
    fc.integer({ min: 0, max: 8 }).map((step) => step / 4),
  )
  const rotation = property === 'quaternion'
  const slope = listOf(between(-0.3, 0.3), rotation ? 4 : 3)
  const key = fc.record({ time, value: values[property], slopes: listOf(slope, 2) })
  return fc
    .record({
      keys: fc.array(key, { minLength: 1, maxLength: 6 }),
      interpolation: fc.constantFrom('linear', 'step', 'spline', ...GIVEN_TANGENTS),
      arc: fc.constantFrom('shortest', 'unflipped', 'nlerp', 'components'),
      spacing: fc.constantFrom('aware', 'blind'),
      loop: fc.constantFrom(false, false, false, true),
    })
    .map(({ keys, loop, ...options }) => {
      const { interpolation, arc } = options
      const absolute =
        interpolation === 'bezier' || (rotation && interpolation === 'hermite' && arc !== 'components')
      const tangents = (which) =>
        keys.flatMap(({ value, slopes }) => slopes[which].map((each, c) => each + (absolute ? value[c] : 0)))
      return {
        ...options,
        ...(loop && { loop, duration: 2.25 }),
        rotation,
        times: keys.map((each) => each.time).sort((a, b) => a - b),
        values: keys.flatMap((each) => each.value),
        ...(GIVEN_TANGENTS.includes(interpolation) && { inTangents: tangents(0), outTangents: tangents(1) }),
      }
    })
}

export const bones = fc
  .array(fc.record({ pick: fc.nat(), ...values }), { minLength: 1, maxLength: 11 })
  .map((list) =>
    list.map(({ pick, ...rest }, i) => ({ ...rest, name: `b${i}`, parent: (pick % (i + 1)) - 1 })),
  )

const motions = fc.oneof(
  ...Object.keys(values).map((property) => keysOf(property).map((sequence) => ({ property, sequence }))),
)

/** Some channels hold their bone's rest value, as most do in exported files. */
export function channelsOf(bones) {
  const channel = fc.tuple(fc.nat(bones.length - 1), motions, fc.nat(4)).map(([target, motion, pick]) => {
    const { property, sequence } = motion
    const resting = { times: [0], values: bones[target][property], rotation: sequence.rotation }
    return { target, property, sequence: pick === 4 ? resting : sequence }
  })
  return fc.uniqueArray(channel, {
    minLength: 1,
    maxLength: 10,
    selector: ({ target, property }) => `${target}.${property}`,
  })
}

function layerOf(bones) {
  const track = fc.record({
    channels: channelsOf(bones),
    weight: between(0.05, 1.3),
    offset: between(-0.5, 0.5),
  })
  return fc.record({
    blend: fc.constantFrom('mix', 'additive', 'sum'),
    reference: fc.constantFrom('first', 'rest'),
    weight: fc.oneof(fc.constant(1), between(0, 1)),
    mask: fc.oneof(
      fc.constant(null),
      listOf(fc.oneof(fc.constantFrom(0, 1), between(0, 1)), bones.length),
      listOf(fc.constantFrom(0, 1), bones.length),
    ),
    tracks: fc.array(track, { minLength: 1, maxLength: 3 }),
  })
}

export const scenes = bones.chain((list) =>
  fc.record({
    bones: fc.constant(list),
    layers: fc.array(layerOf(list), { minLength: 1, maxLength: 3 }),
    times: listOf(between(-0.2, 2.4), 4),
  }),
)

/** A skeleton that plays a scene's layers, each clip once from time 0. */
export function perform({ bones, layers }, loop = false) {
  const skeleton = new Skeleton(new Rig({ bones }))
  for (const { tracks, mask, ...options } of layers) {
    const weights = mask && Object.fromEntries(mask.map((weight, bone) => [`b${bone}`, weight]))
    const layer = new Layer({ ...options, mask: weights ? { bones: weights } : undefined })
    for (const { channels, weight, offset } of tracks)
      skeleton.play(new Clip({ channels, duration: 2.25 }), { layer, weight, offset, loop })
  }
  return skeleton
}

export const matricesOf = (skeleton, read = 'boneMatrix') =>
  skeleton.rig.names.flatMap((_, bone) => skeleton[read](bone, []))
