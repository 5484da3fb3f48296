import { toLinear as componentToLinear } from '../srgb'

/*
 * From M3G's units and ranges to three's. Each works in place on a list, so that rest values and
 * every frame of an animation go through the same code without allocating.
 */

export type Convert = (value: Float64Array) => void

export function converted(convert: Convert, ...value: number[]): Float64Array {
  const list = Float64Array.from(value)
  convert(list)
  return list
}

export function clampTo(low: number, high: number): Convert {
  return (value) => {
    value[0] = Math.min(high, Math.max(low, value[0]))
  }
}

/** M3G's colours are display values, which is to say sRGB. */
export function toLinear(color: Float64Array): void {
  for (let c = 0; c < 3; c++) color[c] = componentToLinear(color[c])
}

export function toBoolean(value: Float64Array): void {
  value[0] = value[0] >= 0.5 ? 1 : 0
}

export function toSpotAngle(value: Float64Array): void {
  value[0] = (Math.min(90, Math.max(0, value[0])) * Math.PI) / 180
}

/** An exponent of 0 lights the cone evenly, and higher ones draw the light to its middle. */
export function toPenumbra(value: Float64Array): void {
  const exponent = Math.min(128, Math.max(0, value[0]))
  value[0] = exponent / (exponent + 8)
}

/** A quaternion's turn about Z, which three's textures count the other way. */
export function toTextureRotation(value: Float64Array): void {
  value[0] = -2 * Math.atan2(value[2], value[3])
}
