import { SinewError } from '../../core/errors'
import { checkLimit, MAX_FILE_BYTES } from '../../core/limits'
import { isHtml } from '../../formats/detect-format'
import { causeOf } from '../../formats/file-errors'
import type { Model } from '../model/model'
import type { LoadOptions } from './load-options'
import { parseModel } from './parse-model'

function failed(name: string, cause: unknown): SinewError {
  const way = 'Check the URL, the connection and, for another origin, its CORS headers.'
  return new SinewError('load-failed', `"${name}" could not be fetched: ${causeOf(cause)}. ${way}`, { cause })
}

/** Stops as soon as the limit is passed, whatever length the server announced. */
async function readBody(
  response: Response,
  name: string,
  onProgress?: LoadOptions['onProgress'],
): Promise<Uint8Array> {
  const announced = Number(response.headers.get('content-length')) || 0
  const total = response.headers.has('content-encoding') ? 0 : announced
  const what = `The size in bytes of "${name}"`
  const reader = response.body?.getReader()
  if (!reader) return new Uint8Array(await response.arrayBuffer())
  const chunks: Uint8Array[] = []
  let loaded = 0
  try {
    checkLimit(what, announced, MAX_FILE_BYTES)
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value)
      loaded += chunk.value.length
      checkLimit(what, loaded, MAX_FILE_BYTES)
      onProgress?.({ loaded, total: total && Math.max(total, loaded) })
    }
  } catch (error) {
    reader.cancel().catch(() => {})
    throw error instanceof SinewError ? error : failed(name, error)
  }
  const bytes = new Uint8Array(loaded)
  let offset = 0
  for (const chunk of chunks) {
    bytes.set(chunk, offset)
    offset += chunk.length
  }
  return bytes
}

function fileName(url: string): string {
  if (/^(data|blob):/.test(url)) return 'model'
  const file = url.replace(/[?#].*/, '').replace(/.*\//, '') || url
  try {
    return decodeURIComponent(file)
  } catch {
    return file
  }
}

/** Fetches a file that the model refers to, unless it lies on another origin. */
async function fetchBeside(model: URL, path: string, request?: RequestInit): Promise<Uint8Array | undefined> {
  const url = new URL(/^https?:/i.test(path) ? path : path.replace(/[%?#]/g, encodeURIComponent), model)
  if (url.protocol !== model.protocol || url.host !== model.host) return undefined
  const response = await fetch(url.href, request)
  if (!response.ok) return void response.body?.cancel().catch(() => {})
  const bytes = await readBody(response, path)
  // Development servers answer every unknown path with the app's index.html.
  return isHtml(bytes) ? undefined : bytes
}

/**
 * Fetches a model and reads it with {@link parseModel}. The files that it refers to are fetched from
 * beside it, and from its own origin alone; give `resolve` to get them any other way. Nothing is cached.
 *
 * @example
 * const fox = stage.spawn(await loadModel('/models/Fox.glb'))
 */
export async function loadModel<ClipName extends string = string, BoneName extends string = string>(
  url: string | URL,
  options: LoadOptions = {},
): Promise<Model<ClipName, BoneName>> {
  const { request, onProgress, name = fileName(String(url)) } = options
  const address = /^data:/.test(String(url)) ? name : String(url).replace(/\?.*/, '')
  const response = await fetch(url, request).catch((error: unknown) => {
    throw failed(address, error)
  })
  if (!response.ok) {
    response.body?.cancel().catch(() => {})
    const status = `${response.status} ${response.statusText}`.trim()
    throw new SinewError('load-failed', `The server answered ${status} for "${address}". Check the URL.`)
  }
  const bytes = await readBody(response, name, onProgress)
  const beside = (path: string): Promise<Uint8Array | undefined> => {
    const [asked, found] = [url, response.url || url].map((each) => new URL(each, globalThis.location?.href))
    // Headers may hold a secret that was meant for the first origin, not for one that it redirected to.
    return fetchBeside(
      found,
      path,
      asked.origin === found.origin ? request : { ...request, headers: undefined },
    )
  }
  const model = await parseModel<ClipName, BoneName>(bytes, {
    ...options,
    name,
    resolve: options.resolve ?? beside,
  })
  // An abort makes every later reference look missing; that model must not pass for the real one.
  if (request?.signal?.aborted) throw failed(address, request.signal.reason)
  return model
}
