import { ChunkReader } from './binary/chunk-reader'
import { readBinaryMesh } from './binary/mesh'
import { readBinarySkeleton } from './binary/skeleton'
import type { OgreMesh, OgreSkeleton } from './ogre-data'
import { readXmlMesh } from './xml/mesh'
import { readXmlSkeleton } from './xml/skeleton'
import { XmlReader } from './xml/xml-reader'

/** Reads a mesh or a skeleton, binary or XML, going by its content. */
export function parseFile(bytes: Uint8Array, file: string): OgreMesh | OgreSkeleton {
  const header = (bytes[0] << 8) | bytes[1]
  if (header === 0x1000 || header === 0x0010) {
    const reader = new ChunkReader(bytes, file)
    return reader.version.startsWith('[Mesh') ? readBinaryMesh(reader) : readBinarySkeleton(reader)
  }
  const xml = new XmlReader(bytes, file)
  if (xml.root.name === 'mesh') return readXmlMesh(xml)
  if (xml.root.name === 'skeleton') return readXmlSkeleton(xml)
  throw xml.corrupt(xml.root, 'is the root, where <mesh> or <skeleton> belongs')
}
