import { FLAG, type Keys } from './keys'

/** The handles on either side of each key: a slope a second, and a length as a share of the segment's time. */
export interface Tangents {
  slopesIn: number[]
  slopesOut: number[]
  weightsIn: number[]
  weightsOut: number[]
}

/** The weight with which a segment is a plain cubic in time. */
export const THIRD = 1 / 3
/** Weights are stored in ten-thousandths. */
const WEIGHT_UNIT = 1e-4

const float = new Float32Array(1)
const bits = new Uint32Array(float.buffer)

/** One of a key's four numbers, or 0 where it is not finite. */
function datum({ rows, data }: Keys, key: number, index: number): number {
  const value = data[rows[key] + index]
  return Number.isFinite(value) ? value : 0
}

/** Two weights of 16 bits each pose as the third number. */
function packedWeights(keys: Keys, key: number): number {
  float[0] = datum(keys, key, 2)
  return bits[0]
}

/** The slope of the straight line from a key to the next; NaN where there is no such segment. */
function chord({ times, values }: Keys, key: number): number {
  const span = key >= 0 && key < times.length - 1 ? times[key + 1] - times[key] : 0
  return span > 0 ? (values[key + 1] - values[key]) / span : NaN
}

/** What a bias of more than 500 percent adds to an automatic slope, whatever the keys are. */
const surplus = (bias: number): number => 40 * Math.max(0, Math.abs(bias) / 100 - 5) ** 2

/** The slope of an automatic tangent. `bias` leans it towards the chord after the key, in percent. */
function automaticSlope(keys: Keys, tangents: Tangents, key: number, bias: number): number {
  const flags = keys.flags[key]
  const before = chord(keys, key - 1)
  const after = chord(keys, key)
  const mindsTime = !(flags & FLAG.timeIndependent)
  if (flags & FLAG.clamp && (before === 0 || after === 0)) return 0
  if (Number.isNaN(before + after)) {
    if (flags & FLAG.clampProgressive) return 0
    return (before || after || 0) + (mindsTime ? Math.sign(bias) * surplus(bias) : 0)
  }

  const { times } = keys
  const share = (times[key] - times[key - 1]) / (times[key + 1] - times[key - 1])
  // The line through both neighbours weighs each chord by its time. Otherwise the two count alike.
  let slope = mindsTime ? (before + after) / 2 : before * share + after * (1 - share)
  if (mindsTime && bias !== 0) {
    const lean = (bias > 0 ? after : before) - slope
    slope += (lean * Math.abs(bias)) / 100 + Math.sign(Math.abs(lean) > 1e-5 ? lean : bias) * surplus(bias)
  }
  if (!(flags & FLAG.clampProgressive)) return slope

  // Neither handle may reach past its neighbour's value, so the curve never overshoots.
  const sign = Math.sign(slope)
  const steepest = Math.min(
    (sign * before) / tangents.weightsIn[key],
    (sign * after) / tangents.weightsOut[key],
  )
  return steepest > 0 ? sign * Math.min(Math.abs(slope), steepest) : 0
}

/** Kochanek and Bartels' tangents, from a key's tension, continuity and bias. */
function setTcbSlopes(keys: Keys, { slopesIn, slopesOut }: Tangents, key: number): void {
  const [tension, continuity, bias] = [0, 1, 2].map((i) => datum(keys, key, i))
  const chords = [chord(keys, key - 1), chord(keys, key)]
  const gain = (1 - tension) / (chords.some(Number.isNaN) ? 1 : 2)
  const before = gain * (1 + bias) * (chords[0] || 0)
  const after = gain * (1 - bias) * (chords[1] || 0)
  slopesIn[key] = before * (1 - continuity) + after * (1 + continuity)
  slopesOut[key] = before * (1 + continuity) + after * (1 - continuity)
}

/** Works out every key's handles. A key stores its own handle out, and the next key's handle in. */
export function solveTangents(keys: Keys): Tangents {
  const { flags } = keys
  const [slopesIn, slopesOut, weightsIn, weightsOut] = [0, 0, THIRD, THIRD].map((value) =>
    new Array<number>(flags.length + 1).fill(value),
  )
  const tangents = { slopesIn, slopesOut, weightsIn, weightsOut }

  for (let key = 0; key < flags.length; key++) {
    const flag = flags[key]
    if (flag & FLAG.constant) continue
    if (!(flag & FLAG.cubic)) {
      slopesOut[key] = slopesIn[key + 1] = chord(keys, key) || 0
      continue
    }
    if (flag & FLAG.tcb) {
      setTcbSlopes(keys, tangents, key)
      continue
    }
    const weights = packedWeights(keys, key)
    if (flag & FLAG.weightedOut) weightsOut[key] = Math.min(1, (weights & 0xffff) * WEIGHT_UNIT)
    if (flag & FLAG.weightedIn) weightsIn[key + 1] = Math.min(1, (weights >>> 16) * WEIGHT_UNIT)
    slopesOut[key] = datum(keys, key, 0)
    slopesIn[key + 1] = datum(keys, key, 1)
    if (flag & FLAG.user) continue
    // Where the tangent is automatic, the places of the two slopes hold its biases.
    slopesIn[key] = automaticSlope(keys, tangents, key, -slopesIn[key])
    slopesOut[key] = automaticSlope(keys, tangents, key, slopesOut[key])
  }
  return tangents
}
