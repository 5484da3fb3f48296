import type { Pixels } from './pixels'

/** A channel of one image that multiplies a channel of a white one. */
export interface Layer {
  pixels: Pixels
  channels: readonly (readonly [from: number, to: number])[]
}

/** Packs channels of several images into one, which is as large as the largest. */
export function pack(layers: readonly Layer[]): Pixels {
  const width = Math.max(...layers.map(({ pixels }) => pixels.width))
  const height = Math.max(...layers.map(({ pixels }) => pixels.height))
  const data = new Uint8ClampedArray(width * height * 4).fill(255)
  for (const { pixels, channels } of layers) {
    for (let y = 0, at = 0; y < height; y++) {
      const row = Math.floor((y * pixels.height) / height) * pixels.width
      for (let x = 0; x < width; x++, at += 4) {
        const source = 4 * (row + Math.floor((x * pixels.width) / width))
        for (const [from, to] of channels) data[at + to] *= pixels.data[source + from] / 255
      }
    }
  }
  return { width, height, data }
}
