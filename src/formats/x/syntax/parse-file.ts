import { SinewError } from '../../../core/errors'
import { ByteReader } from '../../byte-reader'
import type { DataObject } from './data-object'
import { HEADER_BYTES, inflateBlocks } from './inflate-blocks'
import { parseBinary } from './parse-binary'
import { parseText } from './parse-text'
import { TextScanner } from './text-scanner'

/** Reads any of the four encodings into an object that holds the file's top-level objects. */
export function parseFile(bytes: Uint8Array, name: string): DataObject {
  // An editor may have put a byte order mark, blank lines or comments before the header.
  const lead = new TextScanner(bytes, bytes[0] === 0xef ? 3 : 0)
  lead.peek()
  const reader = new ByteReader(bytes, name)
  reader.offset = lead.offset
  const header = String.fromCharCode(...reader.take(HEADER_BYTES))
  const match = /^xof \d{4}(txt|bin|tzip|bzip)\s?00(32|64)$/i.exec(header)
  if (!match) {
    const wanted = 'a .x file begins like "xof 0303txt 0032", with txt, bin, tzip or bzip, and 0032 or 0064'
    throw new SinewError('unsupported', `"${name}" begins with "${header}", but ${wanted}. Export it again.`)
  }

  const encoding = match[1].toLowerCase()
  const packed = encoding.endsWith('zip')
  const file = packed ? inflateBlocks(bytes.subarray(lead.offset), name) : bytes
  const start = packed ? HEADER_BYTES : reader.offset
  if (encoding.startsWith('t')) return parseText(file, start, name)
  return parseBinary(file, start, name, match[2] === '64' ? 8 : 4)
}
