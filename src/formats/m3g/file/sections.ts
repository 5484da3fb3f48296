import type { Budget } from '../../budget'
import { ByteReader } from '../../byte-reader'
import { inflate } from '../../inflate'

const SIGNATURE = [0xab, 0x4a, 0x53, 0x52, 0x31, 0x38, 0x34, 0xbb, 0x0d, 0x0a, 0x1a, 0x0a]
/** The scheme, two lengths and the checksum. */
const FRAME_BYTES = 13

export function hasSignature(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, i) => bytes[i] === byte)
}

function adler32(bytes: Uint8Array): number {
  let low = 1
  let high = 0
  for (let i = 0; i < bytes.length; i++) {
    low = (low + bytes[i]) % 65521
    high = (high + low) % 65521
  }
  return high * 65536 + low
}

function readSection(file: ByteReader, budget: Budget): Uint8Array {
  const start = file.offset
  const scheme = file.u8()
  const total = file.u32()
  const size = file.u32()
  if (total < FRAME_BYTES) throw file.corrupt(`its length is ${total}, less than an empty section's`)
  const payload = file.take(total - FRAME_BYTES)
  const checksum = adler32(file.bytes.subarray(start, file.offset))
  if (file.u32() !== checksum) throw file.corrupt('its checksum does not match its bytes')
  if (scheme > 1) throw file.corrupt(`its compression scheme is ${scheme}, not 0 (none) or 1 (zlib)`)
  if (size === 0) return payload.subarray(0, 0)
  budget.spend(size, `${file.place} of "${file.file}"`)
  if (scheme === 1) return inflate(payload, size, file)
  if (size !== payload.length) throw file.corrupt(`it holds ${payload.length} bytes, not the stated ${size}`)
  return payload
}

/** Returns the size that the header gives for the file. */
function readHeader(file: ByteReader, section: Uint8Array): number {
  const header = new ByteReader(section, file.file)
  if (section.length < 16 || header.u8() !== 0) throw file.corrupt('the first object is not a header')
  if (header.u32() !== header.remaining) throw file.corrupt('the header does not fill its section')
  const version = `${header.u8()}.${header.u8()}`
  if (!version.startsWith('1.')) throw file.corrupt(`it claims M3G version ${version}, and only 1.x is read`)
  header.skip(1)
  return header.u32()
}

/** The checked and inflated payloads of the sections that follow the header. */
export function readSections(bytes: Uint8Array, name: string, budget: Budget): Uint8Array[] {
  const file = new ByteReader(bytes, name)
  if (!hasSignature(file.take(SIGNATURE.length))) throw file.corrupt('it does not begin as an M3G file does')
  const size = readHeader(file, readSection(file, budget))
  const sections: Uint8Array[] = []
  // Padding after the stated size is ignored, and a file cut between two sections is noticed.
  for (let number = 1; file.offset < size || (file.offset > size && file.remaining > 0); number++) {
    file.place = `section ${number}`
    const section = readSection(file, budget)
    if (section.length) sections.push(section)
  }
  return sections
}
