import type { XmlElement } from '@rgrove/parse-xml'
import type { Geometry } from '../ogre-data'
import { child, children, type XmlReader } from './xml-reader'

/** Exporters write `nan` or `-1.#IND` for the normals and UVs of degenerate faces, and Ogre carries on. */
function readLoose(xml: XmlReader, element: XmlElement, names: string[]): number[] {
  return names.map((name) => (/nan|#/i.test(element.attributes[name]) ? 0 : xml.number(element, name, 0)))
}

export function readNormal(xml: XmlReader, element: XmlElement): number[] {
  return readLoose(xml, element, ['x', 'y', 'z'])
}

function readColor(xml: XmlReader, element: XmlElement): number[] {
  const text = xml.text(element, 'value')
  const [red, green, blue, alpha = 1] = text.trim().split(/\s+/).map(Number)
  if (Number.isFinite(red + green + blue + alpha)) return [red, green, blue, alpha]
  throw xml.corrupt(element, `has value="${text}", where three or four numbers belong`)
}

const ATTRIBUTES = [
  { tag: 'position', name: 'positions', size: 3, read: (xml: XmlReader, at: XmlElement) => xml.vector(at) },
  { tag: 'normal', name: 'normals', size: 3, read: readNormal },
  { tag: 'colour_diffuse', name: 'colors', size: 4, read: readColor },
  {
    tag: 'texcoord',
    name: 'uvs',
    size: 2,
    read: (xml: XmlReader, at: XmlElement) => readLoose(xml, at, ['u', 'v']),
  },
] as const

/** `owner` is the mesh or submesh, which holds the bone assignments. */
export function readGeometry(xml: XmlReader, element: XmlElement, owner: XmlElement): Geometry {
  const buffers = children(element, 'vertexbuffer').map((buffer) => ({
    buffer,
    vertices: children(buffer, 'vertex'),
  }))
  const geometry: Geometry = {
    // Like Ogre's converter, this goes by the vertices that are there, whatever `vertexcount` says.
    count: buffers[0]?.vertices.length ?? 0,
    assignments: children(owner, 'boneassignments', 'vertexboneassignment').map((assignment) => ({
      vertex: xml.index(assignment, 'vertexindex'),
      handle: xml.index(assignment, 'boneindex'),
      weight: xml.number(assignment, 'weight', 1),
    })),
  }
  for (const { tag, name, size, read } of ATTRIBUTES) {
    const found = buffers.find(({ vertices }) => child(vertices[0], tag))
    if (!found) continue
    const { buffer, vertices } = found
    if (vertices.length !== geometry.count) {
      throw xml.corrupt(buffer, `has ${vertices.length} vertices, and the first one has ${geometry.count}`)
    }
    const values = new Float32Array(vertices.length * size)
    vertices.forEach((vertex, i) => values.set(read(xml, xml.need(vertex, tag)), i * size))
    geometry[name] = values
  }
  return geometry
}
