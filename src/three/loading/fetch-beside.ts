import { isHtml } from '../../formats/detect-format'
import { countLoad } from './count-load'
import { discard, failed, readBody, refused, withoutQuery } from './download'
import { splitQuery } from './references'

/** The answers that say that there is no such file, so that another spelling is worth a try. */
const NOT_THERE = [404, 410]

async function fetchFile(url: URL, path: string, request?: RequestInit): Promise<Uint8Array | undefined> {
  const name = withoutQuery(path)
  const response = await fetch(url.href, request).catch((error: unknown) => {
    // Without a server, as with file: and blob: URLs, failing is the only way to say that a file is not there.
    if (/^https?:$/.test(url.protocol)) throw failed(name, error)
  })
  if (!response) return undefined
  if (!response.ok) {
    discard(response)
    if (NOT_THERE.includes(response.status)) return undefined
    throw refused(name, response)
  }
  const bytes = await readBody(response, name)
  // Development servers answer every unknown path with the app's index.html.
  return isHtml(bytes) ? undefined : bytes
}

/** What a path may mean as a URL. A "?" most likely starts a query, but a file's name can have one too. */
function toUrls(path: string): Set<string> {
  if (/^https?:/i.test(path)) return new Set([path])
  const escape = (file: string): string => file.replace(/[%?#]/g, encodeURIComponent)
  const [file, query] = splitQuery(path)
  return new Set([escape(file) + query, escape(path)])
}

/** Fetches a file that the model refers to, unless it lies on another origin. */
export async function fetchBeside(
  model: URL,
  path: string,
  request?: RequestInit,
): Promise<Uint8Array | undefined> {
  // A blob lies in the page's own memory, wherever the model came from.
  if (/^blob:/i.test(path)) return fetchFile(new URL(path), path, { signal: request?.signal })
  for (const written of toUrls(path)) {
    const url = new URL(written, model)
    if (url.protocol !== model.protocol || url.host !== model.host) return undefined
    const bytes = await countLoad(url.href, () => fetchFile(url, path, request))
    if (bytes) return bytes
  }
  return undefined
}
