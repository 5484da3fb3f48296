import { zlibSync } from 'fflate'
import type { Pixels } from './pixels'

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]
const [RGB, RGBA] = [2, 6]
/** The filter that stores each byte as its difference from the pixel to its left. */
const SUB = 1

const CRC_TABLE = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1
  return crc
})

function filterRows({ width, height, data }: Pixels, channels: number): Uint8Array {
  const rows = new Uint8Array(height * (1 + width * channels))
  for (let y = 0, from = 0, to = 0; y < height; y++) {
    rows[to++] = SUB
    for (let x = 0; x < width; x++, from += 4)
      for (let c = 0; c < channels; c++) rows[to++] = data[from + c] - (x > 0 ? data[from + c - 4] : 0)
  }
  return rows
}

/** Node has no canvas, and a browser's would lose the colour of pixels that are nearly clear. */
export function encodePng(pixels: Pixels): Uint8Array<ArrayBuffer> {
  const hasAlpha = pixels.data.some((value, i) => i % 4 === 3 && value < 255)
  const header = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 8, hasAlpha ? RGBA : RGB, 0, 0, 0)
  new DataView(header.buffer).setUint32(0, pixels.width)
  new DataView(header.buffer).setUint32(4, pixels.height)
  const chunks = Object.entries({
    IHDR: header,
    IDAT: zlibSync(filterRows(pixels, hasAlpha ? 4 : 3)),
    IEND: new Uint8Array(),
  })

  const file = new Uint8Array(chunks.reduce((size, [, body]) => size + 12 + body.length, SIGNATURE.length))
  const view = new DataView(file.buffer)
  let at = SIGNATURE.length
  file.set(SIGNATURE)
  for (const [type, body] of chunks) {
    const end = at + 8 + body.length
    view.setUint32(at, body.length)
    file.set(new TextEncoder().encode(type), at + 4)
    file.set(body, at + 8)
    let crc = -1
    for (let i = at + 4; i < end; i++) crc = CRC_TABLE[(crc ^ file[i]) & 255] ^ (crc >>> 8)
    view.setInt32(end, ~crc)
    at = end + 4
  }
  return file
}
