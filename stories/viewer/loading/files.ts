/** Files by their path inside what was dropped, with forward slashes. */
export type Files = ReadonlyMap<string, File>

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

/** As Windows and macOS compare them: in any letter case, and with accents composed or not. */
export const plainName = (path: string): string => baseName(path).normalize().toLowerCase()

export const filterFiles = (files: Files, keep: (path: string) => boolean): Files =>
  new Map([...files].filter(([path]) => keep(path)))

/** Both sets of files. A newer one replaces the older ones of its name, wherever they lie. */
export function mergeFiles(older: Files, newer: Files): Files {
  const names = new Set(Array.from(newer.keys(), plainName))
  return new Map([...newer, ...filterFiles(older, (path) => !names.has(plainName(path)))])
}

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
