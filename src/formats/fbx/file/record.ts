import { SinewError } from '../../../core/errors'

export type NumberList = Float64Array | Float32Array | Int32Array | Uint8Array | number[]

/**
 * A whole number is a bigint only where a double would round it, as it would some ids. A binary file's list is
 * unpacked when it is asked for, since edges, tangents and the like never are.
 */
export type Value = number | bigint | string | NumberList | { length: number; unpack(): NumberList }

/** An FBX file is a tree of these, whether it is binary or text. */
export interface FbxRecord {
  name: string
  values: Value[]
  children: FbxRecord[]
  /** For messages: the byte or the line at which it begins. */
  at: number
}

export function childOf(record: FbxRecord | undefined, name: string): FbxRecord | undefined {
  return record?.children.find((child) => child.name === name)
}

export function childrenOf(record: FbxRecord | undefined, name: string): FbxRecord[] {
  return record?.children.filter((child) => child.name === name) ?? []
}

/** The first value of the child with this name. */
export function valueOf(record: FbxRecord | undefined, name: string): Value | undefined {
  return childOf(record, name)?.values[0]
}

export function textOf(record: FbxRecord | undefined, name: string): string {
  const value = valueOf(record, name)
  return typeof value === 'string' ? value : ''
}

export function listOf(record: FbxRecord | undefined, name: string): NumberList | undefined {
  const value = valueOf(record, name)
  if (typeof value !== 'object') return undefined
  return 'unpack' in value ? value.unpack() : value
}

/** The length of a list, without unpacking it. */
export function lengthOf(record: FbxRecord, name: string): number {
  const value = valueOf(record, name)
  return typeof value === 'object' ? value.length : 0
}

/** NaN for anything but a single number. */
export function toNumber(value: Value | undefined): number {
  return typeof value === 'number' || typeof value === 'bigint' ? Number(value) : NaN
}

export function exactInteger(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value
}

/** Before 7.0, objects are linked by name and takes are laid out otherwise. */
export function checkVersion(version: number, file: string): void {
  if (!(version < 7000)) return
  const way = 'Export it as FBX 2011 or later.'
  throw new SinewError('unsupported', `"${file}" is FBX version ${version}. ${way}`)
}
