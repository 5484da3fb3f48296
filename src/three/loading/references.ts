import { SinewError } from '../../core/errors'
import { checkLimit, MAX_FILE_BYTES } from '../../core/limits'
import { remember } from '../../core/remember'
import type { ReadContext } from '../../formats/model-data'
import type { ParseOptions } from './load-options'

/** A plain view. Node's Buffer would not do: its `slice` shares memory. */
export function toBytes(data: ArrayBufferView | ArrayBuffer): Uint8Array {
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data)
}

/** No file system takes more, and the patterns below slow down on longer text. */
const MAX_PATH = 4096

const lower = (text: string): string => text.toLowerCase()
const upper = (text: string): string => text.toUpperCase()
const stemOf = (path: string): string => path.replace(/^.*[\\/]|\.[^\\/]*$/g, '')

/** The letter cases in which a file is likely to be found, as Windows lets the two differ. */
const CASINGS: ((path: string, modelStem: string) => string)[] = [
  (path) => path,
  lower,
  (path) => path.replace(/\.[^/]*$/, lower),
  (path, stem) =>
    path.replace(/[^/]*$/, (file) =>
      lower(stemOf(file)) === lower(stem) ? stem + lower(file.slice(stem.length)) : file,
    ),
  (path) => path.replace(/[^/]*$/, lower),
  (path) => path.replace(/[^/]*$/, upper),
  (path) => path.replace(/\.[^/]*$/, upper),
  (path) => lower(path).replace(/(^|\/)./g, upper),
]

/** A path and its query, which keeps its "?". The one in a Windows path such as `\\?\C:\art` starts none. */
export function splitQuery(path: string): [file: string, query: string] {
  const at = path.indexOf('?')
  return at > 0 && !/[\\/]/.test(path[at - 1]) ? [path.slice(0, at), path.slice(at)] : [path, '']
}

/** Where to look for a path as a file has it, likeliest first. */
function candidates(written: string, model: string): Set<string> {
  if (/^blob:/i.test(written)) return new Set([written])
  const [bare, query] = splitQuery(written.trim())
  const path = bare.replaceAll('\\', '/')
  const parts = path.split('/').filter(Boolean)
  const file = parts.at(-1)
  if (!file || path.length > MAX_PATH) return new Set()
  if (/^https?:/i.test(path)) return new Set([path + query, file])
  // A path on the author's disk means nothing here, but its last folder often travels with the model.
  const onDisk = /^([a-z]:|file:|\/\/)/i.test(path)
  const tail = parts.length > 2 && parts.at(-2) !== '..' ? [parts.slice(-2).join('/')] : []
  const places = onDisk
    ? [file, ...tail]
    : [parts.length > 1 ? path.replace(/\/+/g, '/') : path, file, ...tail]
  const spellings = CASINGS.flatMap((casing) => places.map((place) => casing(place, stemOf(model))))
  // A server may need the query, and a folder of files knows nothing of it.
  return new Set([spellings[0] + query, ...spellings])
}

/** Wraps the user's `resolve` for the readers. Each spelling is asked for once. */
export function resolveLeniently(model: string, resolve: ParseOptions['resolve']): ReadContext['resolve'] {
  const asked = new Map<string, Promise<Uint8Array | undefined>>()

  async function ask(path: string): Promise<Uint8Array | undefined> {
    try {
      const data = await resolve?.(path)
      if (!data) return undefined
      checkLimit(`The size in bytes of "${path}"`, data.byteLength, MAX_FILE_BYTES)
      return toBytes(data)
    } catch (error) {
      // Throwing is how `readFile` says that a spelling does not exist.
      if (error instanceof SinewError) throw error
      return undefined
    }
  }

  return async (written) => {
    for (const path of candidates(written, model)) {
      const bytes = await remember(asked, path, () => ask(path))
      if (bytes) return bytes
    }
    return undefined
  }
}
