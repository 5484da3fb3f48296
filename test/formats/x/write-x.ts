import { deflateRawSync, constants } from 'node:zlib'

/** Floats, as opposed to the plain numbers, which are integers. */
interface Floats {
  floats: readonly number[]
}

export interface XObject {
  /** Empty for a reference. */
  type: string
  name: string
  members: Member[]
}

type Member = number | readonly number[] | Floats | string | XObject

export const floats = (...values: (number | readonly number[])[]): Floats => ({ floats: values.flat() })
export const reference = (name: string): XObject => ({ type: '', name, members: [] })

/** `head` is the type, then optionally a space and the name. */
export function object(head: string, ...members: Member[]): XObject {
  const [type, ...name] = head.split(' ')
  return { type, name: name.join(' '), members }
}

function toText(member: Member): string {
  if (typeof member === 'number') return `${member};`
  if (typeof member === 'string') return `"${member}";`
  if ('floats' in member) return `${member.floats.map((value) => value.toFixed(6)).join(',')};`
  if (!('type' in member)) return `${member.join(',')};`
  if (!member.type) return `{ ${member.name} }`
  return `${member.type} ${member.name} {\n${member.members.map(toText).join('\n')}\n}`
}

const u16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer)
const u32 = (values: readonly number[]) => Buffer.from(Uint32Array.from(values).buffer)
const word = (token: number, text: string) => [u16(token), u32([Buffer.byteLength(text)]), Buffer.from(text)]

function toBinary(member: Member, bits: number): Buffer[] {
  if (typeof member === 'number') return [u16(3), u32([member])]
  if (typeof member === 'string') return [...word(2, member), u16(20)]
  if ('floats' in member) {
    const list = bits === 64 ? Float64Array.from(member.floats) : Float32Array.from(member.floats)
    return [u16(7), u32([list.length]), Buffer.from(list.buffer)]
  }
  if (!('type' in member)) return [u16(6), u32([member.length]), u32(member)]
  const name = member.name ? word(1, member.name) : []
  if (!member.type) return [u16(10), ...name, u16(11)]
  const body = member.members.flatMap((inner) => toBinary(inner, bits))
  return [...word(1, member.type), ...name, u16(10), ...body, u16(11)]
}

/** Compresses a `txt` or `bin` file. With `flushOnly`, no block is marked as the last of its stream. */
export function compressX(plain: Uint8Array, { blockSize = 32_768, flushOnly = false } = {}) {
  const header = Buffer.from(plain.subarray(0, 16)).toString('latin1')
  const body = plain.subarray(16)
  const parts = [
    Buffer.from(header.replace('txt ', 'tzip').replace('bin ', 'bzip'), 'latin1'),
    u32([plain.length]),
  ]
  for (let at = 0; at < body.length; at += blockSize) {
    const block = body.subarray(at, at + blockSize)
    const packed = deflateRawSync(block, {
      dictionary: at ? body.subarray(Math.max(0, at - 32_768), at) : undefined,
      finishFlush: flushOnly ? constants.Z_SYNC_FLUSH : constants.Z_FINISH,
    })
    parts.push(u16(block.length, packed.length + 2), Buffer.from('CK'), packed)
  }
  return new Uint8Array(Buffer.concat(parts))
}

export const ENCODINGS = ['txt', 'bin', 'tzip', 'bzip'] as const

export function writeX(objects: XObject[], encoding: (typeof ENCODINGS)[number] = 'txt', bits = 32) {
  const parts = encoding.startsWith('t')
    ? [Buffer.from(`xof 0303txt 00${bits}\n${objects.map(toText).join('\n')}\n`)]
    : [Buffer.from(`xof 0303bin 00${bits}`), ...objects.flatMap((each) => toBinary(each, bits))]
  const plain = new Uint8Array(Buffer.concat(parts))
  return encoding.endsWith('zip') ? compressX(plain) : plain
}
