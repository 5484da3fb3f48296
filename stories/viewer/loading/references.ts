import { plainName, type Files } from './files'

const IMAGE_ENDING = /\.(png|jpe?g|webp|avif|gif|bmp|tga|tiff?|psd|dds|blp|ktx2)$/i

export const isImage = (path: string): boolean => IMAGE_ENDING.test(path)

/** Whether a file can be what a reference means. Images are often converted after the model has named them. */
export function answersTo(path: string, reference: string): boolean {
  const [given, wanted] = [path, reference].map((each) => plainName(each).replace(IMAGE_ENDING, '/image'))
  return given === wanted
}

/** Where a reference leads when it is followed to the letter. */
export function followReference(model: string, reference: string): string {
  const parts = reference.startsWith('/') ? [] : model.split('/').slice(0, -1)
  for (const part of reference.split('/')) {
    if (part === '..') parts.pop()
    else if (part !== '.' && part !== '') parts.push(part)
  }
  return parts.join('/')
}

/** How many parts two paths share before they differ. */
function shared(a: string[], b: string[]): number {
  const differs = a.findIndex((part, i) => part !== b[i])
  return differs < 0 ? a.length : differs
}

/** The reference that leads from a model to a file. */
export function referenceTo(model: string, path: string): string {
  const [folders, parts] = [model.split('/').slice(0, -1), path.split('/')]
  const common = shared(folders, parts)
  return '../'.repeat(folders.length - common) + parts.slice(common).join('/')
}

/** The paths, with the one most like `wanted` first: by the folders that they begin with, and those that they end in. */
export function nearestFirst(paths: string[], wanted: string): string[] {
  const partsOf = (path: string): string[] => path.normalize().toLowerCase().split('/')
  const parts = partsOf(wanted)
  const likeness = (path: string): number =>
    shared(parts, partsOf(path)) + shared(parts.toReversed(), partsOf(path).reverse())
  return paths.toSorted((a, b) => likeness(b) - likeness(a))
}

/** The file that a model means by `reference`: the one at that path, or else the nearest of the same name. */
export function findReference(files: Files, model: string, reference: string): string | undefined {
  const found = [...files.keys()].filter((path) => answersTo(path, reference))
  const exact = found.filter((path) => plainName(path) === plainName(reference))
  return nearestFirst(exact.length > 0 ? exact : found, followReference(model, reference))[0]
}
