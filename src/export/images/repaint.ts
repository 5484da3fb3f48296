import { Color } from 'three'
import { toLinear } from '../../formats/srgb'
import type { Pixels } from './pixels'

/** Changes the four bytes of a pixel at `at`, in place. */
type Paint = (data: Uint8ClampedArray, at: number) => void

const color = /* @__PURE__ */ new Color()

const brightest = (data: Uint8ClampedArray, at: number): number =>
  Math.max(data[at], data[at + 1], data[at + 2])

export const PAINTS = {
  /** Added light, as a layer over a dark scene: its brightness becomes its alpha. */
  add(data, at) {
    const most = brightest(data, at)
    for (let c = at; c < at + 3; c++) data[c] = most > 0 ? (255 * data[c]) / most : 0
    data[at + 3] *= most / 255
  },
  /** Darkening, as a black layer. */
  multiply(data, at) {
    data[at + 3] = 255 - (data[at] + data[at + 1] + data[at + 2]) / 3
    data.fill(0, at, at + 3)
  },
  /** glTF reads colours as sRGB, and all other maps as linear. */
  toSrgb(data, at) {
    const { r, g, b } = color
      .fromArray(data, at)
      .multiplyScalar(1 / 255)
      .convertLinearToSRGB()
    data.set([255 * r, 255 * g, 255 * b], at)
  },
  toLinear(data, at) {
    for (let c = at; c < at + 3; c++) data[c] = 255 * toLinear(data[c] / 255)
  },
  /** A normal map whose green points the other way. */
  flipGreen(data, at) {
    data[at + 1] = 255 - data[at + 1]
  },
} satisfies Record<string, Paint>

export function repaint({ width, height, data: from }: Pixels, paints: readonly Paint[]): Pixels {
  const data = new Uint8ClampedArray(from)
  for (const paint of paints) for (let at = 0; at < data.length; at += 4) paint(data, at)
  return { width, height, data }
}
