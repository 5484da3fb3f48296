import { SinewError } from '../../../core/errors'
import { checkLimit } from '../../../core/limits'
import { ByteReader } from '../../byte-reader'
import { isLoadFailure } from '../../file-errors'
import type { ReadContext } from '../../model-data'
import { Budget } from '../../budget'
import { ObjectReader, type FileState } from './object-reader'
import type { ControllerSettings, FileObject } from './objects'
import { readController, readKeyframes, readTrack } from './read-animation'
import { readStrips, readVertexArray, readVertexBuffer } from './read-geometry'
import * as nodes from './read-nodes'
import * as surface from './read-surface'
import { hasSignature, readSections } from './sections'

const MAX_OBJECTS = 250_000
const MAX_REFERENCES = 1_024
const EXTERNAL_REFERENCE = 255

/** By the type number in the file. */
const TYPES: Partial<Record<number, [name: string, read: (data: ObjectReader) => FileObject]>> = {
  1: ['AnimationController', readController],
  2: ['AnimationTrack', readTrack],
  3: ['Appearance', surface.readAppearance],
  4: ['Background', surface.readBackground],
  5: ['Camera', nodes.readCamera],
  6: ['CompositingMode', surface.readCompositing],
  7: ['Fog', surface.readFog],
  8: ['PolygonMode', surface.readPolygons],
  9: ['Group', nodes.readGroup],
  10: ['Image2D', surface.readImage],
  11: ['TriangleStripArray', readStrips],
  12: ['Light', nodes.readLight],
  13: ['Material', surface.readMaterial],
  14: ['Mesh', nodes.readMesh],
  15: ['MorphingMesh', nodes.readMorphingMesh],
  16: ['SkinnedMesh', nodes.readSkinnedMesh],
  17: ['Texture2D', surface.readTexture],
  18: ['Sprite3D', nodes.readSprite],
  19: ['KeyframeSequence', readKeyframes],
  20: ['VertexArray', readVertexArray],
  21: ['VertexBuffer', readVertexBuffer],
  22: ['World', nodes.readWorld],
}

/** What a file shares with all those that it refers to. */
interface Loading {
  context: ReadContext
  budget: Budget
  objects: number
  references: number
  controllers: ControllerSettings[]
}

interface Source {
  bytes: Uint8Array
  name: string
  /** From the model's own folder, ending in a slash. */
  folder: string
  referrer?: Source
}

function readObject(type: number, bytes: Uint8Array, state: FileState): FileObject {
  const [name, read] = TYPES[type] ?? [`type ${type}`]
  const data = new ObjectReader(bytes, name, state)
  if (!read) throw data.corrupt('M3G has no such type of object')
  const object = read(data)
  if (data.remaining) throw data.corrupt(`${data.remaining} bytes follow its last field`)
  return object
}

/** Goes by content, since one file can have any number of names. */
function isAmongReferrers(bytes: Uint8Array, source: Source | undefined): boolean {
  if (!source) return false
  const same = bytes.length === source.bytes.length && bytes.every((byte, i) => byte === source.bytes[i])
  return same || isAmongReferrers(bytes, source.referrer)
}

/** An external reference stands for an image, or for the first root of another M3G file. */
async function follow(uri: string, referrer: Source, loading: Loading): Promise<FileObject> {
  checkLimit(`The number of external references in "${referrer.name}"`, ++loading.references, MAX_REFERENCES)
  const path = /^([/\\]|\w+:)/.test(uri) ? uri : referrer.folder + uri
  let bytes: Uint8Array | undefined
  try {
    bytes = await loading.context.resolve(path)
  } catch (failure) {
    // Only its use will show whether it is an image, which the model can do without.
    if (isLoadFailure(failure)) return { kind: 'missing', path, failure }
    throw failure
  }
  if (!bytes) return { kind: 'missing', path }
  if (!hasSignature(bytes)) {
    const texture = { name: path, image: { bytes } }
    return { kind: 'image', label: `"${path}"`, number: 0, userId: 0, tracks: [], texture }
  }
  if (isAmongReferrers(bytes, referrer)) {
    const cause = `refers to "${path}", which leads back to it`
    throw new SinewError('corrupt-file', `"${referrer.name}" ${cause}. Break the cycle of references.`)
  }
  const folder = path.slice(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
  const roots = await readRoots({ bytes, name: path, folder, referrer }, loading)
  if (roots.length) return roots[0]
  throw new SinewError(
    'corrupt-file',
    `"${referrer.name}" refers to "${path}", which is empty. Export it again.`,
  )
}

async function readRoots(source: Source, loading: Loading): Promise<FileObject[]> {
  const { name } = source
  const { budget } = loading
  const objects: FileState['objects'] = [undefined, undefined]
  const state: FileState = { name, budget, objects, referenced: new Set(), adopted: new Set() }
  for (const payload of readSections(source.bytes, name, budget)) {
    const section = new ByteReader(payload, name)
    while (section.remaining) {
      checkLimit(`The number of objects in "${name}"`, ++loading.objects, MAX_OBJECTS)
      section.place = `object ${objects.length} (counting bytes from the start of its section)`
      const type = section.u8()
      const bytes = section.take(section.u32())
      if (type !== EXTERNAL_REFERENCE) objects.push(readObject(type, bytes, state))
      else objects.push(await follow(new TextDecoder().decode(bytes).split('\0', 1)[0], source, loading))
    }
  }
  for (const object of objects) if (object?.kind === 'controller') loading.controllers.push(object)
  return objects.filter((object): object is FileObject => !!object && !state.referenced.has(object))
}

/** The roots are the objects that nothing else in the file refers to, in file order. */
export async function readFile(
  bytes: Uint8Array,
  context: ReadContext,
): Promise<{ roots: FileObject[]; controllers: ControllerSettings[] }> {
  const budget = new Budget('The unpacked size in bytes')
  const loading: Loading = { context, budget, objects: 0, references: 0, controllers: [] }
  const roots = await readRoots({ bytes, name: context.name, folder: '' }, loading)
  return { roots, controllers: loading.controllers }
}
