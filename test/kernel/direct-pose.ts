// The blending rules, written out in double precision on the unpacked keys, with three's maths.
import { Matrix4, Quaternion, Vector3 } from 'three'
import { Sequence } from 'react-three-sinew/core'

const dot = (a, b) => a.reduce((sum, value, c) => sum + value * b[c], 0)
const times = (a, factor) => a.map((value) => value * factor)
const plus = (a, b) => a.map((value, c) => value + b[c])
const unit = (q) => times(q, 1 / Math.hypot(...q))
const facing = (q, lead) => (dot(q, lead) < 0 ? times(q, -1) : q)
const lerp = (a, b, share) => plus(times(a, 1 - share), times(b, share))
const nlerp = (a, b, share) => unit(lerp(a, facing(b, a), share))
const total = (samples) => samples.map(({ value, weight }) => times(value, weight)).reduce(plus)

function mix(below, samples, property) {
  const sum = samples.reduce((weights, { weight }) => weights + weight, 0)
  const lead = samples.reduce((a, b) => (b.weight > a.weight ? b : a)).value
  const align = (value) => (property === 'quaternion' ? facing(value, lead) : value)
  const aligned = samples.map(({ value, weight }) => ({ value: align(value), weight }))
  return plus(times(total(aligned), 1 / Math.max(1, sum)), times(align(below), Math.max(0, 1 - sum)))
}

function additive(below, samples, property) {
  return samples.reduce((pose, { value, reference, weight }) => {
    if (property === 'position') return plus(pose, times(plus(value, times(reference, -1)), weight))
    if (property === 'scale')
      return pose.map((size, c) => size * (1 + weight * (value[c] / reference[c] - 1)))
    const difference = new Quaternion(...reference).invert().multiply(new Quaternion(...value))
    const share = new Quaternion(...nlerp([0, 0, 0, 1], difference.toArray(), weight))
    return new Quaternion(...pose).multiply(share).toArray()
  }, below)
}

const rules = { mix, additive, sum: (_, samples) => total(samples) }

function channelAt({ bones, layers }, bone, property, time) {
  const rest = bones[bone][property]
  return layers.reduce((below, layer) => {
    const samples = layer.tracks.flatMap(({ channels, weight, offset }) => {
      const keys = channels.find((each) => each.target === bone && each.property === property)?.sequence
      if (!keys) return []
      const sequence = new Sequence(keys)
      const at = keys.loop ? time + offset : Math.min(Math.max(time + offset, 0), 2.25)
      const reference = layer.reference === 'first' ? [...sequence.sample(0)] : rest
      return { value: [...sequence.sample(at)], reference, weight }
    })
    if (samples.length === 0) return below
    const result = rules[layer.blend](below, samples, property)
    const share = layer.weight * (layer.mask?.[bone] ?? 1)
    return property === 'quaternion' ? nlerp(below, unit(result), share) : lerp(below, result, share)
  }, rest)
}

/** Every bone's local and model-space matrix, end to end. */
export function directPose(scene, time) {
  const locals = scene.bones.map((_, bone) => {
    const at = (property) => channelAt(scene, bone, property, time)
    return new Matrix4().compose(
      new Vector3(...at('position')),
      new Quaternion(...at('quaternion')),
      new Vector3(...at('scale')),
    )
  })
  const models = []
  scene.bones.forEach(({ parent }, bone) =>
    models.push((models[parent]?.clone() ?? new Matrix4()).multiply(locals[bone])),
  )
  return { locals: locals.flatMap((each) => each.elements), models: models.flatMap((each) => each.elements) }
}
