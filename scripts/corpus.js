import { existsSync, readdirSync, statSync } from 'node:fs'
import { join, resolve, sep } from 'node:path'

/** The folder of real model files. They are other people's work, so they live outside the repository. */
export const corpusFolder = resolve(import.meta.dirname, '..', process.env.SINEW_CORPUS || '../shared/corpus')
export const hasCorpus = existsSync(corpusFolder)

/** Every file below `folder`, sorted, as paths from the corpus's root. Empty without the corpus. */
export function listCorpus(folder = '') {
  if (!hasCorpus) return []
  return readdirSync(join(corpusFolder, folder), { recursive: true })
    .map((path) => join(folder, path))
    .filter((path) => statSync(join(corpusFolder, path)).isFile())
    .map((path) => path.replaceAll(sep, '/'))
    .sort()
}
