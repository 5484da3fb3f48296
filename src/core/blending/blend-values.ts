import { multiplyRotations, normalizeRotation, rotationBetween } from '../rotation'
import { sortFeeds, type Feed } from './feed'
import type { Value } from './value'

const room = (size: number): Float64Array => new Float64Array(size)

/** Scratch numbers, shared by every slot. `result` starts as the value's own and ends as the blend. */
export const scratch = {
  own: /* @__PURE__ */ room(4),
  result: /* @__PURE__ */ room(4),
  sample: /* @__PURE__ */ room(4),
  sums: /* @__PURE__ */ room(4),
  totals: /* @__PURE__ */ room(4),
  /** What additive layers have added, for a value that adds by itself. */
  delta: /* @__PURE__ */ room(4),
}
const lead = /* @__PURE__ */ room(4)

export function reserveScratch(size: number): void {
  if (size <= scratch.own.length) return
  for (const key of Object.keys(scratch) as (keyof typeof scratch)[]) scratch[key] = room(size)
}

const opposed = (a: Float64Array, b: Float64Array): boolean =>
  a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] < 0

/** Leaves the layer's result in `sums`. The feeds are sorted heaviest first. */
function combine({ size, kind }: Value, feeds: Feed[], start: number, end: number, mix: boolean): void {
  const { result, sample, sums, totals } = scratch
  let hidden = false
  for (let c = 0; c < size; c++) sums[c] = totals[c] = 0
  for (let i = start; i < end && feeds[i].influence > 0; i++) {
    const { curve, offset, influence: weight } = feeds[i]
    feeds[i].read(sample)
    if (i === start) for (let c = 0; c < 4; c++) lead[c] = sample[c]
    hidden ||= sample[0] <= 0
    const signed = mix && kind === 'rotation' && opposed(sample, lead) ? -weight : weight
    for (let c = 0; c < curve.size && offset + c < size; c++) {
      sums[offset + c] += signed * sample[c]
      totals[offset + c] += weight
    }
  }

  const shortfall = mix ? Math.max(0, 1 - totals[0]) : 0
  if (kind === 'stepped' || (kind === 'alpha' && mix && (hidden || (shortfall > 0 && result[0] <= 0)))) {
    const leads = feeds[start].influence >= shortfall
    for (let c = 0; c < size; c++) sums[c] = leads ? lead[c] : result[c]
    return
  }
  const side = kind === 'rotation' && opposed(result, lead) ? -1 : 1
  for (let c = 0; c < size; c++) {
    if (totals[c] === 0) sums[c] = result[c]
    else if (mix) sums[c] = sums[c] / Math.max(1, totals[c]) + side * result[c] * Math.max(0, 1 - totals[c])
  }
}

/** Leaves `result` with every feed's weighted difference on top in `sums`. */
function addDifferences({ size, kind }: Value, feeds: Feed[], start: number, end: number): void {
  const { own, result, sample, sums } = scratch
  for (let c = 0; c < size; c++) sums[c] = result[c]
  for (let i = start; i < end; i++) {
    const { curve, offset, reference, influence: weight } = feeds[i]
    if (weight === 0) continue
    feeds[i].read(sample)
    if (kind === 'rotation') {
      rotationBetween(sample, reference ?? own, sample)
      const signed = sample[3] < 0 ? -weight : weight
      for (let c = 0; c < 4; c++) sample[c] = signed * sample[c] + (c === 3 ? 1 - weight : 0)
      multiplyRotations(sums, sums, sample)
      continue
    }
    for (let c = 0; c < curve.size && offset + c < size; c++) {
      sums[offset + c] += weight * (sample[c] - (reference ? reference[c] : own[offset + c]))
    }
  }
}

/** Lays one layer's feeds over `result`. Returns whether any was active. */
export function blendLayer(value: Value, feeds: Feed[], start: number, end: number): boolean {
  const { size, kind } = value
  const { layer } = feeds[start].track
  const { result, sums, delta } = scratch
  let share = feeds[start].layerWeight
  let active = false
  for (let i = start; i < end; i++) active ||= feeds[i].influence > 0
  if (!active || share === 0) return false

  const additive = layer.blend === 'additive' && kind !== 'stepped'
  sortFeeds(feeds, start, end, additive)
  if (additive) addDifferences(value, feeds, start, end)
  else combine(value, feeds, start, end, layer.blend !== 'sum')

  if (kind === 'stepped' || (kind === 'alpha' && (sums[0] <= 0 || result[0] <= 0))) share = Math.round(share)
  if (kind === 'rotation') normalizeRotation(sums)
  const signed = kind === 'rotation' && share < 1 && opposed(sums, result) ? -share : share
  for (let c = 0; c < size; c++) {
    if (additive && value.add) delta[c] += share * (sums[c] - result[c])
    else result[c] = result[c] * (1 - share) + sums[c] * signed
  }
  if (kind === 'rotation') normalizeRotation(result)
  return true
}

/** Adds a pose influence to `result`, or replaces `result` with a snapshot. Returns whether it was active. */
export function addInfluence({ size }: Value, feed: Feed): boolean {
  const { result, sample } = scratch
  const weight = feed.influence * feed.layerWeight
  if (weight === 0) return false
  feed.read(sample)
  if (feed.rule === 'add') result[feed.offset] += weight * feed.gain * sample[0]
  else for (let c = 0; c < size; c++) result[c] = Math.max(0, 1 - Math.abs(sample[0] - c))
  return true
}
