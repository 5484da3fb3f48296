import { blankPixels, type Pixels } from './pixels'

const [PLAIN, BIT_FIELDS] = [0, 3]
const FILE_HEADER = 14

/** The masks of red, green, blue and alpha in a pixel that is not an index. */
function readMasks(view: DataView, bits: number, compression: number, headerSize: number): number[] {
  if (compression === PLAIN) return bits === 16 ? [0x7c00, 0x3e0, 0x1f, 0] : [0xff0000, 0xff00, 0xff, 0]
  return [0, 1, 2, 3].map((c) => (c < 3 || headerSize >= 56 ? view.getUint32(54 + 4 * c, true) : 0))
}

/** Decodes an uncompressed Windows bitmap, as .x files have, or throws the reason why not. */
export function decodeBmp(bytes: Uint8Array): Pixels {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const [start, headerSize, width, rows, compression] = [10, 14, 18, 22, 30].map((at) =>
    view.getInt32(at, true),
  )
  const bits = view.getUint16(28, true)
  if (headerSize < 40 || ![PLAIN, BIT_FIELDS].includes(compression) || ![1, 4, 8, 16, 24, 32].includes(bits))
    throw new Error('its kind of BMP can be read only in a browser')
  const pixels = blankPixels(width, Math.abs(rows), ((bytes.length - start) * 8) / bits)
  const { height, data } = pixels
  const masks = readMasks(view, bits, compression, headerSize)
  const stride = Math.ceil((width * bits) / 32) * 4

  for (let y = 0, to = 0; y < height; y++) {
    const row = start + (rows > 0 ? height - 1 - y : y) * stride
    for (let x = 0; x < width; x++) {
      let from = row + ((x * bits) >> 3)
      if (bits <= 8) {
        const index = (bytes[from] >> (8 - bits - ((x * bits) & 7))) & ((1 << bits) - 1)
        from = FILE_HEADER + headerSize + 4 * index
      }
      const pixel = bytes[from] | (bytes[from + 1] << 8) | (bytes[from + 2] << 16) | (bytes[from + 3] << 24)
      for (const mask of masks) data[to++] = mask ? (((pixel & mask) >>> 0) / mask) * 255 : 255
    }
  }
  return pixels
}
