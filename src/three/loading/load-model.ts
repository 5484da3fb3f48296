import type { Model } from '../model/model'
import { countLoad } from './count-load'
import { discard, failed, readBody, refused, withoutQuery } from './download'
import { fetchBeside } from './fetch-beside'
import type { LoadOptions } from './load-options'
import { parseModel } from './parse-model'

function fileName(url: string): string {
  if (/^(data|blob):/.test(url)) return 'model'
  const file = url.replace(/[?#].*/, '').replace(/.*\//, '') || url
  try {
    return decodeURIComponent(file)
  } catch {
    return file
  }
}

/**
 * Fetches a model and reads it with {@link parseModel}. The files that it refers to are fetched from
 * beside it, and from its own origin alone; give `resolve` to get them any other way. Nothing is cached.
 * three's `DefaultLoadingManager` counts it until the model is ready.
 *
 * @example
 * const fox = stage.spawn(await loadModel('/models/Fox.glb'))
 */
export function loadModel<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
>(url: string | URL, options: LoadOptions = {}): Promise<Model<ClipName, BoneName, PartName>> {
  return countLoad(String(url), () => fetchModel(url, options)) as Promise<
    Model<ClipName, BoneName, PartName>
  >
}

async function fetchModel(url: string | URL, options: LoadOptions): Promise<Model> {
  const { request, onProgress, name = fileName(String(url)) } = options
  const address = /^data:/.test(String(url)) ? name : withoutQuery(String(url))
  const response = await fetch(url, request).catch((error: unknown) => {
    throw failed(address, error)
  })
  if (!response.ok) {
    discard(response)
    throw refused(address, response)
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
  const model = await parseModel(bytes, {
    ...options,
    name,
    resolve: options.resolve ?? beside,
  })
  // An abort loses textures with only a warning; that model must not pass for the real one.
  if (request?.signal?.aborted) throw failed(address, request.signal.reason)
  return model
}
