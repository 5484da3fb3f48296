import { decodeBLP, getBLPImageData } from 'war3-model'
import { ByteReader } from '../byte-reader'
import { joinBytes } from '../join-bytes'

interface Pixels {
  width: number
  height: number
  pixels: Uint8Array
}

const MAX_SIDE = 8192
const HEADER_BYTES = 156
/** A JPEG spends at least a bit on each of the four channels of each 8 x 8 block. */
const MOST_PIXELS_PER_BYTE = 128

function checkSize(width: number, height: number, mostPixels: number): void {
  if (width * height > 0 && width * height <= mostPixels && Math.max(width, height) <= MAX_SIDE) return
  throw new Error(`it claims ${width} x ${height} pixels`)
}

/** Walks a JPEG as the decoder will, up to the frame header, from which the decoder allocates on trust. */
function checkJpeg(reader: ByteReader, mostPixels: number): void {
  reader.littleEndian = false
  reader.skip(2)
  for (let marker = reader.u16(); marker < 0xffc0 || marker > 0xffc2; marker = reader.u16()) {
    const end = reader.offset + reader.u16()
    if (marker === 0xffdd) reader.skip(2)
    else if (marker >= 0xffe0) reader.skip(end - reader.offset)
    while (marker === 0xffdb && reader.offset < end) reader.skip(reader.u8() < 16 ? 64 : 128)
    while (marker === 0xffc4 && reader.offset < end) {
      reader.skip(reader.take(17).reduce((sum, count, i) => (i > 0 ? sum + count : 0), 0))
    }
    if (reader.offset !== end) throw new Error('its JPEG header is damaged')
  }
  reader.skip(3)
  const height = reader.u16()
  checkSize(reader.u16(), height, mostPixels)
  if (reader.u8() !== 4) throw new Error('its JPEG does not have four channels')
  const sampling = reader.take(12).filter((_, i) => i % 3 === 1)
  if (!sampling.every((both) => /^[1-4]{2}$/.test(both.toString(16))))
    throw new Error('its JPEG header is damaged')
}

/** Decodes the largest level of a BLP1 image, or throws the reason why not. */
export function decodeBlp(bytes: Uint8Array, name: string): Pixels {
  const reader = new ByteReader(bytes, name)
  reader.skip(HEADER_BYTES)
  const blp = decodeBLP(new Uint8Array(bytes).buffer)
  const { offset = 0, size = 0 } = blp.mipmaps.at(0) ?? {}
  if (size === 0 || offset + size > bytes.length) throw new Error('it is cut short')
  const paletted = bytes[4] === 1
  if (paletted) checkSize(blp.width, blp.height, size)
  else {
    const header = reader.take(reader.u32())
    const jpeg = joinBytes([header, bytes.subarray(offset, offset + size)])
    checkJpeg(new ByteReader(jpeg, name), size * MOST_PIXELS_PER_BYTE)
  }
  const { width, height, data } = getBLPImageData(blp, 0)
  const pixels = new Uint8Array(data.buffer)
  const bits = blp.alphaBits
  // war3-model keeps a JPEG's unused alpha, and misreads alpha of 1 or 4 bits, which is packed low bits first.
  if (bits === 0) for (let at = 3; at < pixels.length; at += 4) pixels[at] = 255
  else if (paletted && (bits === 1 || bits === 4)) {
    const most = (1 << bits) - 1
    for (let i = 0; i < width * height; i++) {
      const byte = bytes[offset + width * height + ((i * bits) >> 3)]
      pixels[i * 4 + 3] = (((byte >> ((i * bits) & 7)) & most) * 255) / most
    }
  }
  return { width, height, pixels }
}
