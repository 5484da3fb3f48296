import { zlibSync } from 'fflate'

/** A number is a double, and a bigint has 64 bits. A list takes its type from its array. */
export type Value =
  number | bigint | string | Float64Array | Float32Array | Int32Array | BigInt64Array | Letter

/** A bare letter in text, and one byte in binary. */
interface Letter {
  letter: string
}

export type Tree = [name: string, values: Value[], children?: Tree[]]

export interface BinaryOptions {
  version?: number
  packed?: boolean
  bigEndian?: boolean
}

const isLetter = (value: Value): value is Letter => typeof value === 'object' && 'letter' in value

function valueText(value: Value, record: string): string {
  if (typeof value === 'string') return `"${value.replaceAll('"', '&quot;')}"`
  if (typeof value !== 'object') return String(value)
  if (isLetter(value)) return value.letter
  const numbers = record === 'KeyAttrDataFloat' ? new Int32Array(value.buffer) : value
  return `*${value.length} {\n\ta: ${numbers.join()}\n}`
}

export function toText(trees: Tree[], indent = ''): string {
  const lines = trees.map(([name, values, children]) => {
    const line = `${indent}${name}: ${values.map((value) => valueText(value, name)).join(', ')}`
    return children ? `${line} {\n${toText(children, `${indent}\t`)}${indent}}\n` : `${line}\n`
  })
  return lines.join('')
}

export function toBinary(trees: Tree[], { version = 7400, packed, bigEndian }: BinaryOptions = {}) {
  const utf8 = (text: string) => [...new TextEncoder().encode(text)]
  function bytesOf(list: Exclude<Value, number | bigint | string | Letter>): number[] {
    const bytes = new Uint8Array(list.buffer.slice(0))
    const width = list.BYTES_PER_ELEMENT
    if (bigEndian) for (let at = 0; at < bytes.length; at += width) bytes.subarray(at, at + width).reverse()
    return [...bytes]
  }
  const word = (value: number) => bytesOf(Int32Array.of(value))
  const size = (value: number) => (version >= 7500 ? bytesOf(BigInt64Array.of(BigInt(value))) : word(value))
  const empty = [...size(0), ...size(0), ...size(0), 0]

  function valueBytes(value: Value): number[] {
    if (typeof value === 'number') return [...utf8('D'), ...bytesOf(Float64Array.of(value))]
    if (typeof value === 'bigint') return [...utf8('L'), ...bytesOf(BigInt64Array.of(value))]
    if (typeof value === 'string') {
      const text = utf8(value.replace(/^(\w+)::(.*)/, '$2\0\x01$1'))
      return [...utf8('S'), ...word(text.length), ...text]
    }
    if (isLetter(value)) return utf8(`C${value.letter}`)
    const type = { Float64Array: 'd', Float32Array: 'f', Int32Array: 'i', BigInt64Array: 'l' }
    const stored = packed ? [...zlibSync(Uint8Array.from(bytesOf(value)))] : bytesOf(value)
    const heading = [value.length, Number(Boolean(packed)), stored.length].flatMap(word)
    return [...utf8(type[value[Symbol.toStringTag]]), ...heading, ...stored]
  }

  function listBytes(list: Tree[], start: number): number[] {
    const bytes: number[] = []
    for (const [name, values, children] of list) {
      const own = values.flatMap(valueBytes)
      const childrenStart = start + bytes.length + empty.length + name.length + own.length
      const nested = children ? listBytes(children, childrenStart) : []
      const sizes = [childrenStart + nested.length, values.length, own.length].flatMap(size)
      for (const part of [sizes, [name.length], utf8(name), own, nested])
        part.forEach((byte) => bytes.push(byte))
    }
    return [...bytes, ...empty]
  }

  const heading = [...utf8('Kaydara FBX Binary  \0\x1a'), Number(Boolean(bigEndian)), ...word(version)]
  return Uint8Array.from([...heading, ...listBytes(trees, heading.length), ...new Uint8Array(160)])
}
