import type { Segments } from './segments'

/** How far through the segment to sample, from 0 to 1. Set it before calling {@link interpolate}. */
export const fraction = /* @__PURE__ */ new Float64Array(1)
const pair = /* @__PURE__ */ new Float64Array(8)

/** Slerps from the quaternion at `at` to the one after it, with no change of sign. */
function slerp(list: Float64Array, at: number, out: Float64Array, to: number): void {
  const s = fraction[0]
  let cos = 0
  for (let c = at; c < at + 4; c++) cos += list[c] * list[c + 4]
  let first = 1 - s
  let second = s
  if (Math.abs(cos) < 1 - 1e-9) {
    const angle = Math.acos(cos)
    const sin = Math.sqrt(1 - cos * cos)
    first = Math.sin(first * angle) / sin
    second = Math.sin(second * angle) / sin
  }
  for (let c = 0; c < 4; c++) out[to + c] = first * list[at + c] + second * list[at + 4 + c]
}

function squad({ form, values, tangents }: Segments, segment: number, out: Float64Array): void {
  slerp(values, segment * 4, pair, 0)
  slerp(tangents, segment * 8, pair, 4)
  const cos = pair[0] * pair[4] + pair[1] * pair[5] + pair[2] * pair[6] + pair[3] * pair[7]
  if (form === 'short-squad' && cos < 0) for (let c = 4; c < 8; c++) pair[c] = -pair[c]
  fraction[0] = 2 * fraction[0] * (1 - fraction[0])
  slerp(pair, 0, out, 0)
}

function hermite({ size, values, tangents }: Segments, segment: number, out: Float64Array): void {
  const s = fraction[0]
  const arrived = s * s * (3 - 2 * s)
  const leaving = s * (1 - s) * (1 - s)
  const arriving = s * s * (s - 1)
  for (let c = 0, at = segment * size, tangent = 2 * at; c < size; c++, at++, tangent++) {
    const curve = leaving * tangents[tangent] + arriving * tangents[tangent + size]
    out[c] = values[at] + arrived * (values[at + size] - values[at]) + curve
  }
}

/** Writes the value at {@link fraction} of the way from key `segment` to the next. */
export function interpolate(segments: Segments, segment: number, out: Float64Array): void {
  const { form, size, values } = segments
  const s = fraction[0]
  const at = segment * size
  if (s === 0 || form === 'step') for (let c = 0; c < size; c++) out[c] = values[at + c]
  else if (form === 'lerp') {
    for (let c = 0; c < size; c++) out[c] = values[at + c] + s * (values[at + size + c] - values[at + c])
  } else if (form === 'slerp') slerp(values, at, out, 0)
  else if (form === 'hermite') hermite(segments, segment, out)
  else squad(segments, segment, out)
}
