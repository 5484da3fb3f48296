import { parseMDX, type model as war3 } from 'war3-model'
import { checkLimit, MAX_BONES } from '../../../core/limits'
import { remember } from '../../../core/remember'
import { ByteReader } from '../../byte-reader'
import { causeOf } from '../../file-errors'
import { joinBytes, lengthOfAll } from '../../join-bytes'
import {
  checkVersion,
  damagedIn,
  NODE_KINDS,
  NODE_TAGS,
  type NodeKind,
  type NodeNotes,
  type Source,
} from '../source'
import * as records from './check-records'

/** The chunks in use besides those of nodes: what their records are called, and how to pass over one. */
const DATA_CHUNKS = /* @__PURE__ */ new Map<string, [string, (reader: ByteReader, version: number) => void]>([
  ['SEQS', ['sequence', (reader) => reader.skip(132)]],
  ['GLBS', ['global sequence', (reader) => reader.skip(4)]],
  ['TEXS', ['texture', (reader) => reader.skip(268)]],
  ['PIVT', ['pivot', (reader) => reader.skip(12)]],
  ['MTLS', ['material', records.checkMaterial]],
  ['GEOS', ['geoset', records.checkGeoset]],
  ['GEOA', ['geoset animation', records.checkGeosetAnimation]],
])

const TINTED = 2

/** The checked bytes of each chunk to pass on, and the notes on the nodes among them. */
interface Checked {
  version: number
  chunks: Map<string, Uint8Array[]>
  helpers: NodeNotes[]
  attachments: NodeNotes[]
  hasCameras: boolean
}

function keep({ chunks }: Checked, tag: string, bytes: Uint8Array): void {
  remember(chunks, tag, () => []).push(bytes)
}

/** All but attachments are passed on as helpers, so an odd emitter or light cannot stop the model loading. */
function checkNode(reader: ByteReader, kind: NodeKind, checked: Checked): void {
  const record = reader.offset
  const sized = !['Bone', 'Helper', 'EventObject', 'CollisionShape'].includes(kind)
  const end = sized ? records.readEnd(reader) : 0
  const start = reader.offset
  const notes: NodeNotes = { kind, id: records.checkNode(reader) }
  // war3-model counts up to the highest id.
  checkLimit(`The id of ${reader.place} in "${reader.file}"`, notes.id, MAX_BONES)
  checkLimit(`The number of nodes in "${reader.file}"`, checked.helpers.length, MAX_BONES)
  if (kind === 'Attachment') {
    records.checkAttachmentTail(reader, end)
    keep(checked, 'ATCH', reader.bytes.subarray(record, end))
    checked.attachments.push(notes)
    return
  }
  keep(checked, 'HELP', reader.bytes.subarray(start, reader.offset))
  checked.helpers.push(notes)
  if (kind === 'Bone') reader.skip(8)
  else if (kind === 'EventObject') notes.events = records.readEvents(reader)
  else if (kind === 'CollisionShape') records.skipCollisionTail(reader)
  else if (sized) {
    reader.offset = Math.max(reader.offset, end)
    records.expectEnd(reader, end)
  }
}

function checkChunks(reader: ByteReader): Checked {
  const checked: Checked = {
    version: 800,
    chunks: new Map(),
    helpers: [],
    attachments: [],
    hasCameras: false,
  }
  reader.skip(4)
  while (reader.remaining > 0) {
    reader.place = 'the header of a chunk'
    const tag = records.readTag(reader)
    const size = reader.u32()
    const chunk = `chunk ${JSON.stringify(tag)}`
    reader.place = chunk
    reader.need(size)
    const start = reader.offset
    const end = start + size
    const kind = NODE_KINDS.find((each) => NODE_TAGS[each] === tag)
    const data = DATA_CHUNKS.get(tag)
    if (tag === 'VERS') {
      if (checked.chunks.size > 0) throw reader.corrupt('the version should come first')
      checked.version = reader.u32()
      checkVersion(reader.file, checked.version)
    }
    if (tag === 'CAMS' && size > 0) checked.hasCameras = true
    if (!kind && !data) reader.offset = end
    for (let i = 0; reader.offset < end; i++) {
      reader.place = `${data?.[0] ?? 'node'} ${i} of ${chunk}`
      if (kind) checkNode(reader, kind, checked)
      else data?.[1](reader, checked.version)
    }
    reader.place = chunk
    records.expectEnd(reader, end)
    if (data) keep(checked, tag, reader.bytes.subarray(start, end))
  }
  return checked
}

function repack({ version, chunks }: Checked): ArrayBuffer {
  const word = (value: number): Uint8Array => Uint8Array.of(value, value >> 8, value >> 16, value >> 24)
  const encoder = new TextEncoder()
  const parts = [
    [encoder.encode('MDLXVERS'), word(4), word(version)],
    ...Array.from(chunks, ([tag, body]) => [encoder.encode(tag), word(lengthOfAll(body)), ...body]),
    // war3-model looks four bytes past a material, and past the UV tag of a geoset.
    [encoder.encode('STOP'), word(0)],
  ].flat()
  return joinBytes(parts).buffer
}

/** war3-model gives a character for each byte, with whatever an exporter left after the terminator. */
function decodeName(raw: string): string {
  return new TextDecoder().decode(Uint8Array.from(raw.split('\0')[0], (byte) => byte.charCodeAt(0)))
}

/** In MDX a still colour is RGB and counts only when flagged, and colour keys are BGR. */
function settleColor(animation: war3.GeosetAnim): void {
  if ('Keys' in animation.Color) {
    for (const key of animation.Color.Keys)
      for (const part of [key.Vector, key.InTan, key.OutTan]) part?.reverse()
  } else if (!(animation.Flags & TINTED)) animation.Color.fill(1)
}

/** Parses an MDX file. war3-model sees only a checked copy of the parts in use. */
export function parseBinary(bytes: Uint8Array, file: string): Source {
  const checked = checkChunks(new ByteReader(bytes, file))
  let model: war3.Model
  try {
    model = parseMDX(repack(checked))
  } catch (error) {
    throw damagedIn(file, 'its geosets or materials', causeOf(error))
  }
  const notes = [...checked.helpers, ...checked.attachments]
  const nodes = [...model.Helpers, ...model.Attachments].map((node, i) => ({ ...node, ...notes[i] }))
  for (const named of [...nodes, ...model.Sequences, ...model.Geosets])
    named.Name = decodeName(named.Name ?? '')
  for (const texture of model.Textures) texture.Image = decodeName(texture.Image)
  for (const material of model.Materials) material.Shader = decodeName(material.Shader ?? '')
  model.GeosetAnims.forEach(settleColor)
  return { file, model, nodes, hasCameras: checked.hasCameras }
}
