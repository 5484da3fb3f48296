import { blankPixels, type Pixels } from './pixels'

/** How a block of 4 x 4 pixels stores alpha: not at all, as one of its colours, as 4 bits, or as a ramp. */
export type S3tcAlpha = 'none' | 'cut' | 'explicit' | 'ramp'

/** `count` bits from `first` on, of the little-endian number that begins at byte `at`. */
function bitsAt(bytes: Uint8Array, at: number, first: number, count: number): number {
  at += first >> 3
  return ((bytes[at] | (bytes[at + 1] << 8)) >> (first & 7)) & ((1 << count) - 1)
}

function readColors(bytes: Uint8Array, at: number, alpha: S3tcAlpha): number[][] {
  const [first, second] = [0, 16].map((bit) => bitsAt(bytes, at, bit, 16))
  const [a, b] = [first, second].map((rgb) => [(rgb >> 11) / 31, ((rgb >> 5) & 63) / 63, (rgb & 31) / 31, 1])
  const mix = (share: number): number[] => a.map((value, c) => 255 * (value + share * (b[c] - value)))
  if (first > second || alpha === 'explicit' || alpha === 'ramp') return [0, 1, 1 / 3, 2 / 3].map(mix)
  return [...[0, 1, 1 / 2].map(mix), [0, 0, 0, alpha === 'cut' ? 0 : 255]]
}

function readRamp(bytes: Uint8Array, at: number, pixel: number): number {
  const [first, second] = [bytes[at], bytes[at + 1]]
  const index = bitsAt(bytes, at + 2, 3 * pixel, 3)
  if (index < 2) return bytes[at + index]
  if (first <= second && index > 5) return index === 6 ? 0 : 255
  return first + ((second - first) * (index - 1)) / (first > second ? 7 : 5)
}

/** Decodes DXT1, DXT3 or DXT5, which DDS files hold and glTF has no place for. */
export function decodeS3tc(bytes: Uint8Array, width: number, height: number, alpha: S3tcAlpha): Pixels {
  const blockSize = alpha === 'none' || alpha === 'cut' ? 8 : 16
  const pixels = blankPixels(width, height, (bytes.length / blockSize) * 16)
  for (let top = 0, at = 0; top < height; top += 4) {
    for (let left = 0; left < width; left += 4, at += blockSize) {
      const colors = readColors(bytes, at + blockSize - 8, alpha)
      for (let pixel = 0; pixel < 16; pixel++) {
        const [x, y] = [left + (pixel & 3), top + (pixel >> 2)]
        if (x >= width || y >= height) continue
        const to = 4 * (y * width + x)
        pixels.data.set(colors[bitsAt(bytes, at + blockSize - 4, 2 * pixel, 2)], to)
        if (alpha === 'explicit') pixels.data[to + 3] = 17 * bitsAt(bytes, at, 4 * pixel, 4)
        if (alpha === 'ramp') pixels.data[to + 3] = readRamp(bytes, at, pixel)
      }
    }
  }
  return pixels
}
