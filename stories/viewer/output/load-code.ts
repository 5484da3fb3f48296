import type { Origin, Source } from '../loading/open-file'
import { followReference } from '../loading/references'
import { object, quote } from './literals'

/** Static servers undo `encodeURI`, but not all undo `encodeURIComponent`. */
const urlOf = (path: string): string => quote(`/${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`)

/** The references that were answered, if any of them is not where `useModel` would look first. */
export function listMoved({ path, references }: Origin): [reference: string, file: string][] {
  const found = [...references].filter((entry): entry is [string, string] => entry[1] !== undefined)
  return found.every(([reference, file]) => followReference(path, reference) === file) ? [] : found
}

/** The function that the code of a model with moved files calls. */
export const FETCH_FROM = `/** Fetches each file that a model names from where it really is. */
function fetchFrom(urls: Record<string, string>) {
  return async (path: string) => {
    if (!Object.hasOwn(urls, path)) return undefined
    return (await fetch(urls[path])).arrayBuffer()
  }
}`

/** An expression that loads the model as the viewer did. */
export function loadCode({ origin }: Source): string {
  if (!origin) return 'mannequin()'
  const { path, materials, hasKtx2 } = origin
  const moved = object(listMoved(origin).map(([reference, file]) => [reference, urlOf(file)]))
  const options = object([
    ['ogre', materials.length > 0 && `{ materials: [${materials.map(quote).join(', ')}] }`],
    ['resolve', moved && `fetchFrom(${moved})`],
    ['decoders', hasKtx2 && '{ ktx2: ktx2.detectSupport(gl) }'],
  ])
  return `useModel(${[urlOf(path), options].filter(Boolean).join(', ')})`
}
