import type { Geometry } from '../ogre-data'
import type { ChunkReader } from './chunk-reader'
import { vertexType } from './vertex-types'

const DECLARATION = 0x5100
const ELEMENT = 0x5110
const BUFFER = 0x5200
const BUFFER_DATA = 0x5210

/** The semantics that a model has a use for, with how many numbers it takes from each. */
const ATTRIBUTES = [
  { semantic: 1, name: 'positions', size: 3 },
  { semantic: 4, name: 'normals', size: 3 },
  { semantic: 5, name: 'colors', size: 4 },
  { semantic: 7, name: 'uvs', size: 2 },
] as const

interface Element {
  source: number
  type: number
  semantic: number
  offset: number
  index: number
}

interface VertexBuffer {
  stride: number
  view: DataView
}

function decode(reader: ChunkReader, element: Element, buffer: VertexBuffer, size: number): Float32Array {
  const { stride, view } = buffer
  const type = vertexType(element.type)
  if (!type) throw reader.corrupt(`a vertex element has the unknown type ${element.type}`)
  if (element.offset + type.bytes > stride) {
    throw reader.corrupt(`a vertex element ends at byte ${element.offset + type.bytes} of ${stride}`)
  }
  const values = new Float32Array((view.byteLength / stride) * size)
  // A colour without alpha is opaque.
  if (size === 4) values.fill(1)
  const components = Math.min(size, type.components)
  for (let at = element.offset, to = 0; to < values.length; at += stride, to += size) {
    for (let c = 0; c < components; c++) values[to + c] = type.decode(view, at, c, reader.littleEndian)
  }
  return values
}

export function readGeometry(reader: ChunkReader): Geometry {
  const geometry: Geometry = { count: reader.u32(), assignments: [] }
  const elements: Element[] = []
  const buffers = new Map<number, VertexBuffer>()
  for (;;) {
    if (reader.enters(ELEMENT)) {
      const [source, type, semantic, offset, index] = Array.from({ length: 5 }, () => reader.u16())
      elements.push({ source, type, semantic, offset, index })
    } else if (reader.enters(BUFFER)) {
      const source = reader.u16()
      const stride = reader.u16()
      reader.expect(BUFFER_DATA, 'the data of a vertex buffer')
      const { buffer, byteOffset, length } = reader.take(geometry.count * stride)
      buffers.set(source, { stride, view: new DataView(buffer, byteOffset, length) })
    } else if (!reader.enters(DECLARATION)) break
  }

  elements.sort((a, b) => a.index - b.index)
  for (const { semantic, name, size } of ATTRIBUTES) {
    const element = elements.find((candidate) => candidate.semantic === semantic)
    if (!element || geometry.count === 0) continue
    const buffer = buffers.get(element.source)
    if (!buffer) {
      reader.need(1)
      throw reader.corrupt(`its ${name} are in vertex buffer ${element.source}, which it lacks`)
    }
    geometry[name] = decode(reader, element, buffer, size)
  }
  return geometry
}
