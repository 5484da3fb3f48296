import type { ObjectReader } from './object-reader'
import type { ScaledArray, Strips, VertexArray, VertexBuffer } from './objects'

export function readVertexArray(data: ObjectReader): VertexArray {
  const base = data.animatable()
  const width = data.choice('the component size', 1, [1, 2])
  const size = data.choice('the component count', 2, [2, 3, 4])
  const deltas = data.choice('the encoding', 0, [false, true])
  const count = data.u16()
  data.need(count * size * width)
  // Storing into an array of the file's own width makes the deltas wrap as they should.
  const values = width === 1 ? new Int8Array(count * size) : new Int16Array(count * size)
  for (let i = 0; i < values.length; i++) {
    values[i] = (width === 1 ? data.u8() : data.u16()) + (deltas && i >= size ? values[i - size] : 0)
  }
  return { ...base, kind: 'vertex array', count, size, values }
}

function readArray(data: ObjectReader, what: string, sizes: number[]): VertexArray | undefined {
  const array = data.optional('vertex array')
  if (array && !sizes.includes(array.size)) throw data.corrupt(`its ${what} have ${array.size} components`)
  return array
}

function readScaled(data: ObjectReader, what: string, sizes: number[]): ScaledArray | undefined {
  const array = readArray(data, what, sizes)
  const bias = data.floats(3)
  const scale = data.f32()
  return array && { array, bias, scale }
}

export function readVertexBuffer(data: ObjectReader): VertexBuffer {
  const base = data.animatable()
  const color = data.color(4)
  const positions = readScaled(data, 'positions', [3])
  const normals = readArray(data, 'normals', [3])
  const colors = readArray(data, 'colours', [3, 4])
  const uvs = data.list(20, () => readScaled(data, 'texture coordinates', [2, 3]))
  const arrays = [positions?.array, normals, colors, ...uvs.map((each) => each?.array)]
  const counts = [...new Set(arrays.flatMap((array) => array?.count ?? []))]
  if (counts.length > 1) throw data.corrupt(`its arrays have ${counts[0]} and ${counts[1]} vertices`)
  if (colors?.values instanceof Int16Array) throw data.corrupt('its colours have 16 bits')
  return { ...base, kind: 'vertex buffer', count: counts[0] ?? 0, color, positions, normals, colors, uvs }
}

function readInteger(data: ObjectReader, width: number): number {
  return width === 1 ? data.u8() : width === 2 ? data.u16() : data.u32()
}

function readIntegers(data: ObjectReader, width: number): Uint32Array {
  const count = data.u32()
  data.need(count * width)
  data.state.budget.spend(count * 4, data.label)
  return new Uint32Array(count).map(() => readInteger(data, width))
}

export function readStrips(data: ObjectReader): Strips {
  const base = data.animatable()
  const encoding = data.u8()
  const width = [4, 1, 2][encoding % 128]
  if (!width) throw data.corrupt(`the index encoding is ${encoding}, not 0 to 2 or 128 to 130`)
  const indices = encoding < 128 ? readInteger(data, width) : readIntegers(data, width)
  const lengths = readIntegers(data, 4)
  if (lengths.some((length) => length < 3)) throw data.corrupt('a strip has fewer than 3 vertices')
  const total = lengths.reduce((sum, length) => sum + length, 0)
  const strips = { ...base, kind: 'strip array', indices, lengths, total } as const
  if (typeof indices === 'number') return { ...strips, highest: indices + total - 1 }
  if (total > indices.length) throw data.corrupt(`its strips need ${total} indices, not ${indices.length}`)
  return { ...strips, highest: indices.subarray(0, total).reduce((a, b) => Math.max(a, b), -1) }
}
