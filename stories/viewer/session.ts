import { filterFiles, mergeFiles, type Files } from './loading/files'
import { listModels } from './loading/list-models'
import { pathsRead, type Failure, type Origin } from './loading/open-file'
import type { Show } from './show'

/** What files are given for: to be seen, or to lend their clips. */
export type Purpose = 'model' | 'clips'

/** What is on screen, and the files behind it. */
export interface Session {
  show: Show
  /** Those that came with the model, or that it has read since. */
  files: Files
  /** Those that came later. A model that is yet to come may ask for them. */
  extras: Files
  /** A file that can't open until it is given another. */
  waiting?: Failure & { given: Files; purpose: Purpose }
  /** What went wrong with the last thing that was asked for. */
  message?: string
}

export const originsOf = ({ body, donors }: Show): Origin[] =>
  [body, ...donors].flatMap(({ origin }) => origin ?? [])

export const allFiles = ({ files, extras }: Session): Files => mergeFiles(files, extras)

/** The given files that could be opened, apart from those that one on screen has read, such as its skeleton. */
export function listChoices(session: Session): string[] {
  const parts = new Set(originsOf(session.show).flatMap(({ references }) => [...references.values()]))
  return listModels(filterFiles(allFiles(session), (path) => !parts.has(path)))
}

/** The given files that nothing on screen has read, and that are not on offer as models. */
export function listUnused(session: Session): string[] {
  const used = new Set([...originsOf(session.show).flatMap(pathsRead), ...listChoices(session)])
  return [...allFiles(session).keys()].filter((path) => !used.has(path)).sort()
}
