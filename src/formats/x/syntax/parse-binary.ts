import { ByteReader } from '../../byte-reader'
import { describe, type DataObject } from './data-object'
import { TreeBuilder } from './tree-builder'

const PADDING = 0
const NAME = 1
const STRING = 2
const INTEGER = 3
const GUID = 5
const INTEGER_LIST = 6
const FLOAT_LIST = 7
const OPEN = 10
const CLOSE = 11
const TEMPLATE = 31

/** Punctuation, and the keywords of template definitions: tokens with nothing after them. */
function isBare(token: number): boolean {
  return token === PADDING || (token >= 12 && token <= 20) || (token >= 40 && token <= 52)
}

/** Reads the binary encoding, from `start` on. */
export function parseBinary(bytes: Uint8Array, start: number, name: string, floatBytes: 4 | 8): DataObject {
  const reader = new ByteReader(bytes, name)
  const tree = new TreeBuilder({ name, locate: (offset) => `byte ${offset}` })
  /** The names since the last brace: a type and a name before `{`, or a reference before `}`. */
  let names: Uint8Array[] = []
  let namesAt = start
  /** How deep we are inside an object that is not read. */
  let skipping = 0
  let inReference = false

  const numbers = (count: number, size: number, next: () => number): void => {
    reader.need(count * size)
    if (skipping) reader.skip(count * size)
    else for (let i = 0; i < count; i++) tree.number(next())
  }
  const integer = (): number => reader.u32()
  const float = (): number => (floatBytes === 8 ? reader.f64() : reader.f32())

  const brace = (token: number): void => {
    if (skipping) skipping += token === OPEN ? 1 : -1
    else if (inReference) {
      if (token === OPEN) throw reader.corrupt('an object has no type')
      tree.reference(names[0], namesAt)
      inReference = false
    } else if (token === CLOSE) tree.close()
    else if (!names.length) inReference = true
    else if (!tree.open(names[0], names[1], namesAt)) skipping = 1
    names = []
    reader.place = describe(tree.current)
  }

  reader.offset = start
  reader.place = describe(tree.current)
  while (reader.remaining > 1) {
    if (!names.length) namesAt = reader.offset
    const token = reader.u16()
    if (token === NAME || token === TEMPLATE) {
      const word = reader.take(token === NAME ? reader.u32() : 0)
      if (names.length < 2) names.push(word)
    } else if (token === STRING) {
      const string = reader.take(reader.u32())
      if (!skipping) tree.string(string)
    } else if (token === INTEGER) numbers(1, 4, integer)
    else if (token === INTEGER_LIST) numbers(reader.u32(), 4, integer)
    else if (token === FLOAT_LIST) numbers(reader.u32(), floatBytes, float)
    else if (token === GUID) reader.skip(16)
    else if (token === OPEN || token === CLOSE) brace(token)
    else if (!isBare(token)) throw reader.corrupt(`there is no token ${token}`)
  }
  if (skipping || inReference || names.length) throw tree.truncated(bytes.length)
  return tree.finish(bytes.length)
}
