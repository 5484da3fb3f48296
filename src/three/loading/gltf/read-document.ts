import { SinewError } from '../../../core/errors'
import { ByteReader } from '../../../formats/byte-reader'
import { isHtml, skipPreamble, startsWith } from '../../../formats/detect-format'
import { causeOf, damaged, endsEarly } from '../../../formats/file-errors'
import type { ReadContext } from '../../../formats/model-data'
import { readDataUri } from '../data-uri'
import { splitQuery } from '../references'
import { meshoptRange, type GltfJson } from './gltf-json'

const JSON_CHUNK = 0x4e4f534a
const BINARY_CHUNK = 0x004e4942

/** Strings are matched so that the slashes inside them are passed over. */
const STRING_OR_COMMENT = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g

interface GltfDocument {
  json: GltfJson
  /** A GLB's own buffer. */
  binary?: Uint8Array
}

function oldVersion(file: string, version: unknown): SinewError {
  return new SinewError('unsupported', `"${file}" is glTF version ${String(version)}. Export it as glTF 2.0.`)
}

/** JSON has no comments, but people who edit a .gltf by hand leave them. */
function parseWithComments(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return JSON.parse(text.replace(STRING_OR_COMMENT, (found) => (found[0] === '/' ? ' ' : found)))
  }
}

function isUnfinished(text: string): boolean {
  const structure = text.replace(STRING_OR_COMMENT, '')
  return structure.split('{').length > structure.split('}').length
}

function parseJson(bytes: Uint8Array, file: string): GltfJson {
  // Some exporters pad a GLB's JSON with zeros where the specification asks for spaces.
  const end = bytes.findLastIndex((byte) => byte > 32) + 1
  const text = skipPreamble(new TextDecoder().decode(bytes.subarray(0, end)))
  try {
    return parseWithComments(text) as GltfJson
  } catch (cause) {
    if (isUnfinished(text)) throw endsEarly(file, `after ${bytes.length} bytes, inside its JSON`)
    throw damaged(file, `its JSON is not valid (${causeOf(cause)})`, { cause })
  }
}

function splitGlb(bytes: Uint8Array, file: string): GltfDocument {
  const reader = new ByteReader(bytes, file)
  reader.skip(4)
  const version = reader.u32()
  if (version !== 2) throw oldVersion(file, version)
  const length = reader.u32()
  if (length > bytes.length)
    throw endsEarly(file, `at byte ${bytes.length} of the ${length} that its header gives`)
  const chunks = new Map<number, Uint8Array>()
  reader.place = 'a chunk'
  while (reader.offset + 8 <= length && !(chunks.has(JSON_CHUNK) && chunks.has(BINARY_CHUNK))) {
    const size = reader.u32()
    const type = reader.u32()
    const chunk = reader.take(size)
    if (type === JSON_CHUNK || type === BINARY_CHUNK) chunks.set(type, chunk)
  }
  const json = chunks.get(JSON_CHUNK)
  if (!json) throw damaged(file, 'it has no JSON chunk')
  return { json: parseJson(json, file), binary: chunks.get(BINARY_CHUNK) }
}

/** Reads the JSON of a .gltf or a GLB. */
export function readDocument(bytes: Uint8Array, file: string): GltfDocument {
  const document = startsWith(bytes, 'glTF') ? splitGlb(bytes, file) : { json: parseJson(bytes, file) }
  const version = document.json?.asset?.version
  if (version === undefined) {
    throw new SinewError(
      'unknown-format',
      `"${file}" is JSON, but not glTF: it has no "asset" with a version. Give a model file.`,
    )
  }
  if (!String(version).startsWith('2')) throw oldVersion(file, version)
  return document
}

/** The bytes behind a buffer's or an image's URI. */
export async function readUri(uri: string, { resolve }: ReadContext): Promise<Uint8Array | undefined> {
  if (/^data:/i.test(uri)) return readDataUri(uri)
  // URIs should be percent-encoded, but some exporters write a name such as "100%.png" as it is.
  const [path, query] = splitQuery(uri)
  const decoded = /^(https?|blob):/i.test(uri) ? uri : path.replace(/(%[\da-f]{2})+/gi, decodeEscapes) + query
  return (await resolve(decoded)) ?? resolve(uri)
}

function decodeEscapes(escapes: string): string {
  return new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split('%'), (hex) => parseInt(hex, 16)))
}

/** Every buffer that a view reads, by index, each a copy. Meshopt's fallback buffers are not among them. */
export async function readBuffers(
  { json, binary }: GltfDocument,
  context: ReadContext,
): Promise<Map<number, ArrayBuffer>> {
  const needed = new Map<number, number>()
  for (const view of json.bufferViews ?? []) {
    const { buffer, byteOffset = 0, byteLength } = meshoptRange(view) ?? view
    needed.set(buffer, Math.max(needed.get(buffer) ?? 0, byteOffset + byteLength))
  }

  const read = async ([index, length]: [number, number]): Promise<[number, ArrayBuffer]> => {
    const uri = json.buffers?.[index].uri
    const label = uri === undefined || /^data:/i.test(uri) ? `buffer ${index}` : `"${uri}"`
    const bytes = uri === undefined ? binary : await readUri(uri, context)
    if (!bytes || isHtml(bytes)) {
      const way = 'Put it beside the model, or give parseModel a "resolve" that finds it.'
      if (uri === undefined) throw damaged(context.name, `${label} has neither a URI nor a binary chunk`)
      throw new SinewError('missing-file', `"${context.name}" needs ${label}, which is missing. ${way}`)
    }
    if (bytes.length < length) {
      throw endsEarly(
        context.name,
        `early: ${label} has ${bytes.length} of the ${length} bytes that it needs`,
      )
    }
    return [index, bytes.slice().buffer]
  }
  return new Map(await Promise.all(Array.from(needed, read)))
}
