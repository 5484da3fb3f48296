import { SinewError } from '../../core/errors'
import { checkLimit, MAX_FILE_BYTES } from '../../core/limits'
import { causeOf } from '../../formats/file-errors'
import { joinBytes } from '../../formats/join-bytes'
import type { LoadOptions } from './load-options'

/** A URL for messages. A query may hold a secret. */
export const withoutQuery = (url: string): string => url.replace(/\?.*/, '')

/** The error for a request that got no answer, or only part of one. */
export function failed(name: string, cause: unknown): SinewError {
  const way = 'Check the URL, the connection and, for another origin, its CORS headers.'
  return new SinewError('load-failed', `"${name}" could not be fetched: ${causeOf(cause)}. ${way}`, { cause })
}

/** The error for an answer such as 403 or 503. */
export function refused(address: string, response: Response): SinewError {
  const status = `${response.status} ${response.statusText}`.trim()
  return new SinewError('load-failed', `The server answered ${status} for "${address}". Check the URL.`)
}

/** Frees the connection of an answer that will not be read. */
export function discard(response: Response): void {
  response.body?.cancel().catch(() => {})
}

/** Stops as soon as the limit is passed, whatever length the server announced. */
export async function readBody(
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
      // Another origin shows the length of a compressed reply but hides that it is compressed. So a length that
      // is passed was not the total, and one that is reached is known to be only when nothing follows.
      if (loaded !== total) onProgress?.({ loaded, total: loaded < total ? total : 0 })
    }
    if (total > 0) onProgress?.({ loaded, total: loaded })
  } catch (error) {
    reader.cancel().catch(() => {})
    throw error instanceof SinewError ? error : failed(name, error)
  }
  return joinBytes(chunks)
}
