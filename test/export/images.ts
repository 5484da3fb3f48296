import { DataTexture, SRGBColorSpace } from 'three'
import { concat, encode } from '../loading/write-gltf'

export const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
]

/** Red and green above, blue and white below. */
export const SQUARES = [...RED, ...GREEN, ...BLUE, ...WHITE]

export const squares = (pixels = SQUARES, colorSpace: string = SRGBColorSpace) =>
  Object.assign(new DataTexture(Uint8Array.from(pixels), 2, 2), { colorSpace, needsUpdate: true })

const words = (...values: number[]) => new Uint8Array(Int32Array.from(values).buffer)

/** `rows` are padded here. A negative height has the top row first. */
export function bmp(
  width: number,
  height: number,
  bits: number,
  rows: number[][],
  table: number[] = [],
  compression = 0,
) {
  const body = rows.flatMap((row) => [...row, ...Array(-row.length & 3).fill(0)])
  const start = 54 + 4 * table.length
  const header = words(
    start + body.length,
    0,
    start,
    40,
    width,
    height,
    1 | (bits << 16),
    compression,
    0,
    0,
    0,
  )
  return concat(encode('BM'), header, words(compression ? 0 : table.length, 0, ...table), body)
}

export const tga = concat(
  [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0],
  [255, 0, 0, 255, 255, 255, 0, 0, 255, 0, 255, 0],
)

export const dds = (kind: string, width: number, height: number, blocks: ArrayLike<number>) =>
  concat(
    encode('DDS '),
    words(124, 0x81007, height, width, blocks.length, ...Array(13).fill(0), 32, 4),
    encode(kind),
    words(0, 0, 0, 0, 0, 0x1000, 0, 0, 0, 0),
    blocks,
  )
