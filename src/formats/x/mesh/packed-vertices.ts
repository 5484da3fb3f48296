import { corrupt, type DataObject } from '../syntax/data-object'
import { Fields } from '../syntax/fields'

/** Values for each vertex, as the file has them: left-handed, and RGB from 0 to 1. */
export interface VertexData {
  normals?: Float64Array
  uvs?: Float64Array
  colors?: Float64Array
}

/** Where each attribute begins within a vertex, and a vertex's size, in 32-bit words. */
type Layout = { stride: number } & { [Name in keyof VertexData]?: number }

/** The size in words of each D3DDECLTYPE. */
const TYPE_WORDS = [1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2, 0]
const [FLOAT2, FLOAT3, FLOAT4, D3DCOLOR] = [1, 2, 3, 4]
const [NORMAL, TEXCOORD, COLOR] = [3, 5, 10]

function unpack(object: DataObject, data: Float64Array, layout: Layout, count: number): VertexData {
  if (data.length < layout.stride * count) {
    throw corrupt(object, `${count} vertices need ${layout.stride * count} words, but it has ${data.length}`)
  }
  const words = Uint32Array.from(data)
  const floats = new Float32Array(words.buffer)
  const gather = (start: number | undefined, width: number, read: (at: number, part: number) => number) => {
    if (start === undefined) return undefined
    return new Float64Array(count * width).map((_, i) =>
      read(Math.floor(i / width) * layout.stride + start, i % width),
    )
  }
  const float = (at: number, part: number): number =>
    Number.isFinite(floats[at + part]) ? floats[at + part] : 0
  return {
    normals: gather(layout.normals, 3, float),
    uvs: gather(layout.uvs, 2, float),
    colors: gather(layout.colors, 3, (at, part) => ((words[at] >>> (16 - 8 * part)) & 0xff) / 255),
  }
}

/** Reads a DeclData: a list of Direct3D vertex elements, then the vertices' bits as integers. */
export function readDeclData(object: DataObject, count: number): VertexData {
  const fields = new Fields(object)
  const elements = fields.counted('elements', 4)
  const layout: Layout = { stride: 0 }
  for (let at = 0; at < elements.length; at += 4) {
    const [type, , usage, usageIndex] = elements.subarray(at, at + 4)
    if (!(type in TYPE_WORDS)) throw corrupt(object, `there is no element type ${type}`)
    if (usageIndex === 0) {
      if (usage === NORMAL && type >= FLOAT3 && type <= FLOAT4) layout.normals = layout.stride
      if (usage === TEXCOORD && type >= FLOAT2 && type <= FLOAT4) layout.uvs = layout.stride
      if (usage === COLOR && type === D3DCOLOR) layout.colors = layout.stride
    }
    layout.stride += TYPE_WORDS[type]
  }
  return unpack(object, fields.counted('words', 1), layout, count)
}

/** Reads an FVFData: Direct3D's flexible vertex format flags, then the vertices' bits as integers. */
export function readFvfData(object: DataObject, count: number): VertexData {
  const fields = new Fields(object)
  const flags = fields.number('the format')
  const data = fields.counted('words', 1)
  const layout: Layout = { stride: 0 }
  const element = (flag: number, words: number, name?: keyof VertexData): void => {
    if (!(flags & flag)) return
    if (name) layout[name] = layout.stride
    layout.stride += words
  }
  const sets = (flags >>> 8) & 0xf
  const setWords = Array.from({ length: sets }, (_, set) => [2, 3, 4, 1][(flags >>> (16 + 2 * set)) & 3])
  const elements = (): void => {
    element(0x10, 3, 'normals')
    element(0x20, 1)
    element(0x40, 1, 'colors')
    element(0x80, 1)
    setWords.forEach((words, set) => element(0xf00, words, set === 0 && words > 1 ? 'uvs' : undefined))
  }
  // The flags name a position whether or not the data has one, so the data's size tells where the rest begins.
  elements()
  layout.stride = Math.floor(data.length / count) - layout.stride
  if (!(layout.stride >= 0)) return {}
  elements()
  return unpack(object, data, layout, count)
}
