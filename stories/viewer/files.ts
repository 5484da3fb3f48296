/** Files by their path inside what was dropped, with forward slashes. */
export type Files = ReadonlyMap<string, File>

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

export const isOgreScript = (path: string): boolean => /\.material$/i.test(path)

/** What operating systems and tools leave in folders. */
const isLitter = (name: string): boolean => /^(\.|__MACOSX$|node_modules$)/.test(name)

export function fromInput(files: Iterable<File>): Files {
  const listed = Array.from(files, (file) => [file.webkitRelativePath || file.name, file] as const)
  return new Map(listed.filter(([path]) => !path.split('/').slice(1).some(isLitter)))
}

async function walk(entry: FileSystemEntry, found: Map<string, File>): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    )
    return void found.set(entry.fullPath.slice(1), file)
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const next = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject))
  // A folder comes a hundred entries at a time.
  for (let batch = await next(); batch.length > 0; batch = await next())
    await Promise.all(batch.filter(({ name }) => !isLitter(name)).map((child) => walk(child, found)))
}

/** Call it during the drop event: the browser empties the transfer afterwards. */
export async function fromDrop({ items, files }: DataTransfer): Promise<Files> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null)
  if (!entries.some((entry) => entry.isDirectory)) return fromInput(files)
  const found = new Map<string, File>()
  await Promise.all(entries.map((entry) => walk(entry, found)))
  return found
}

/** From most to least likely to be what the user wants to see. */
const MODEL_NAMES = [
  /\.(glb|gltf|vrm|fbx|m3g|mesh|mesh\.xml|mdx|mdl|x)$/i,
  /\.(bvh|vrma|skeleton|skeleton\.xml)$/i,
]
const COMPANION_NAME = /\.(png|jpe?g|webp|avif|gif|bmp|tga|dds|blp|ktx2|bin|material)$/i

/**
 * The files that may be models, best first. Where no name is familiar the content will decide, so the largest
 * file is tried; if it is no model either, its error says what it is.
 */
export function listModels(files: Files): string[] {
  const paths = [...files.keys()].sort(
    (a, b) => files.get(b)!.size - files.get(a)!.size || a.localeCompare(b),
  )
  const named = MODEL_NAMES.flatMap((pattern) => paths.filter((path) => pattern.test(path)))
  return named.length > 0
    ? named
    : [paths.find((path) => !COMPANION_NAME.test(path)) ?? paths[0]].filter(Boolean)
}

const partsOf = (path: string): string[] => path.normalize().toLowerCase().split('/')

/** How many parts two paths share before they differ. */
function shared(a: string[], b: string[]): number {
  const differs = a.findIndex((part, i) => part !== b[i])
  return differs < 0 ? a.length : differs
}

export const sameName = (a: string, b: string): boolean => partsOf(a).at(-1) === partsOf(b).at(-1)

/** The file that a model means by `reference`: the one at that path, or else the nearest of the same name. */
export function findReference(files: Files, model: string, reference: string): string | undefined {
  const wanted = partsOf(model).slice(0, -1)
  for (const part of partsOf(reference)) {
    if (part === '..') wanted.pop()
    else if (part !== '.') wanted.push(part)
  }
  const likeness = (path: string): number =>
    shared(wanted, partsOf(path)) + shared(wanted.toReversed(), partsOf(path).reverse())
  return [...files.keys()]
    .filter((path) => sameName(path, reference))
    .sort((a, b) => likeness(b) - likeness(a))[0]
}
