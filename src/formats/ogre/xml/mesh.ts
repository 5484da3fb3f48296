import type { XmlElement } from '@rgrove/parse-xml'
import type { OgreMesh, OgrePose, Submesh, VertexTrack } from '../ogre-data'
import { readGeometry, readNormal } from './geometry'
import { child, children, type XmlReader } from './xml-reader'

function readIndices(xml: XmlReader, submesh: XmlElement, operation: string): Uint32Array {
  const indices: number[] = []
  for (const face of children(submesh, 'faces', 'face')) {
    // After its first triangle, a strip or a fan gives one vertex for each face.
    const whole = operation === 'triangle_list' || (operation.startsWith('triangle') && indices.length === 0)
    indices.push(xml.index(face, 'v1'))
    if (whole) indices.push(xml.index(face, 'v2'), xml.index(face, 'v3'))
  }
  return Uint32Array.from(indices)
}

function readSubmesh(xml: XmlReader, element: XmlElement): Submesh {
  const operation = xml.text(element, 'operationtype', 'triangle_list')
  const own = child(element, 'geometry')
  const usesShared = /^(true|yes|1)/i.test(xml.text(element, 'usesharedvertices', String(!own)))
  const aliases = children(element, 'textures', 'texture')
  return {
    material: xml.text(element, 'material', ''),
    operation,
    indices: readIndices(xml, element, operation),
    usesShared,
    geometry: usesShared ? undefined : readGeometry(xml, xml.need(element, 'geometry'), element),
    aliases: new Map(aliases.map((texture) => [xml.text(texture, 'alias'), xml.text(texture, 'name')])),
  }
}

function readTarget(xml: XmlReader, element: XmlElement): number {
  return xml.text(element, 'target') === 'mesh' ? 0 : xml.index(element, 'index', '0') + 1
}

function readPose(xml: XmlReader, pose: XmlElement): OgrePose {
  const vertices = children(pose, 'poseoffset').map((vertex) => ({
    index: xml.index(vertex, 'index'),
    offset: xml.vector(vertex),
    normal: vertex.attributes.nx ? ['nx', 'ny', 'nz'].map((axis) => xml.number(vertex, axis)) : undefined,
  }))
  return { name: xml.text(pose, 'name', ''), target: readTarget(xml, pose), vertices }
}

function readTrack(xml: XmlReader, element: XmlElement, keys: XmlElement[]): VertexTrack {
  const track: VertexTrack = { target: readTarget(xml, element), snapshots: [], mixes: [] }
  const type = xml.text(element, 'type')
  if (type !== 'morph' && type !== 'pose') throw xml.corrupt(element, `has the unknown type "${type}"`)
  for (const key of keys) {
    const time = xml.number(key, 'time')
    if (type === 'pose') {
      const influences = new Map<number, number>()
      for (const pose of children(key, 'poseref')) {
        influences.set(xml.index(pose, 'poseindex'), xml.number(pose, 'influence', 1))
      }
      track.mixes.push({ time, influences })
    } else {
      const positions = Float32Array.from(children(key, 'position').flatMap((at) => xml.vector(at)))
      const normals = Float32Array.from(children(key, 'normal').flatMap((at) => readNormal(xml, at)))
      track.snapshots.push({ time, positions, normals: normals.length > 0 ? normals : undefined })
    }
  }
  return track
}

export function readXmlMesh(xml: XmlReader): OgreMesh {
  const { root, file } = xml
  const shared = child(root, 'sharedgeometry')
  const skeleton = child(root, 'skeletonlink')
  const submeshes = children(root, 'submeshes', 'submesh').map((submesh) => readSubmesh(xml, submesh))
  for (const element of children(root, 'submeshnames', 'submeshname')) {
    const submesh = submeshes.at(xml.index(element, 'index'))
    if (submesh) submesh.name = xml.text(element, 'name')
  }
  return {
    kind: 'mesh',
    file,
    shared: shared && readGeometry(xml, shared, root),
    submeshes,
    skeleton: skeleton && xml.text(skeleton, 'name'),
    poses: children(root, 'poses', 'pose').map((pose) => readPose(xml, pose)),
    animations: xml.animations((track, keys) => readTrack(xml, track, keys)),
  }
}
