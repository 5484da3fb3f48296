import { listNames } from '../../src/core/unknown-name'
import { baseName, filterFiles, mergeFiles, plainName, type Files } from './loading/files'
import { listModels, listUnfamiliar, mayHaveMesh } from './loading/list-models'
import { asksFor, openFile, pathsRead, type OpenOptions } from './loading/open-file'
import { openFiles } from './loading/open-files'
import { explain } from './messages'
import { allFiles, originsOf, type Purpose, type Session } from './session'
import { withReread } from './show'
import { hasClips, showBare, showBody, withDonors } from './show-opened'

/** Opens the best of `paths`, which are among the `given` files. */
async function open(
  session: Session,
  given: Files,
  paths: string[],
  purpose: Purpose,
  options: OpenOptions,
): Promise<Session> {
  const { body, bare, failures } = await openFiles(mergeFiles(session.extras, given), paths, options)
  const incomplete = failures.find(({ error }) => error.code === 'missing-file')
  const waiting = incomplete && { ...incomplete, given, purpose }
  const problem = failures.length > 0 ? explain((incomplete ?? failures[0]).error) : undefined
  if (body && purpose === 'model') {
    const show = showBody(body, bare, session.show)
    const read = new Set(pathsRead(body.origin!))
    const files = filterFiles(body.origin!.files, (path) => given.has(path) || read.has(path))
    return { show, files, extras: new Map(), waiting, message: problem ?? show.refused?.reason }
  }
  if (waiting && !body) return { ...session, waiting, message: problem }

  const kept = { ...session, extras: mergeFiles(session.extras, given) }
  const sources = [...bare, ...(body ? [body] : [])]
  if (sources.length === 0) return { ...kept, message: problem }
  if (purpose === 'clips' && !sources.some(hasClips))
    return {
      ...kept,
      message: `"${sources[0].model.name}" has no clips to try. Choose a file with animation.`,
    }
  const show =
    purpose === 'clips' ? withDonors(session.show, sources.filter(hasClips)) : showBare(bare, session.show)
  return { ...kept, show, message: show.refused?.reason ?? problem }
}

/** Reads again each file on screen that asks for one of the `given`. */
async function complete(session: Session, given: Files, options: OpenOptions): Promise<Session> {
  let { show, message } = session
  const extras = mergeFiles(session.extras, given)
  for (const old of [show.body, ...show.donors]) {
    const { origin } = old
    if (!origin || given.get(origin.path) === origin.files.get(origin.path)) continue
    if (![...given.keys()].some((path) => asksFor(origin, path))) continue
    const own: Files = filterFiles(origin.files, (path) => path === origin.path)
    const files = new Map([...mergeFiles(mergeFiles(extras, origin.files), given), ...own])
    const result = await openFile(files, origin.path, options)
    if ('error' in result) message = explain(result.error)
    else show = withReread(show, old, result)
  }
  const read = new Set(show.body.origin?.references.values())
  const files = mergeFiles(
    session.files,
    filterFiles(extras, (path) => read.has(path)),
  )
  return { ...session, show, files, extras: filterFiles(extras, (path) => !read.has(path)), message }
}

function sayUnused({ show, waiting }: Session, given: Files): string | undefined {
  const read = new Set(originsOf(show).flatMap(pathsRead))
  if ([...given.keys()].some((path) => read.has(path))) return undefined
  const names = Array.from(given.keys(), (path) => `"${baseName(path)}"`)
  const unused = `Nothing that is open asks for ${listNames(names, 3)}`
  const next = waiting ? explain(waiting.error) : 'Drop the model that does, or the material that names it.'
  return `${unused}. ${next}`
}

/** What becomes of files that are dropped or picked: a new model, clips for this one, or what it lacked. */
export async function giveFiles(
  session: Session,
  given: Files,
  purpose: Purpose,
  options: OpenOptions,
): Promise<Session> {
  if (given.size === 0)
    throw new Error('There was no file in that. Drop a model, or a folder with one in it.')
  const { show, waiting } = session
  const origins = [...(waiting ? [waiting.origin] : []), ...originsOf(show)]
  const unasked = filterFiles(given, (path) => !origins.some((origin) => asksFor(origin, path)))
  const isAnswer = unasked.size < given.size
  // Beside files that were asked for, only another model means something else, and not another skeleton.
  const named = listModels(unasked).filter((path) => !isAnswer || mayHaveMesh(path))

  if (waiting && named.length === 0 && [...given.keys()].some((path) => asksFor(waiting.origin, path))) {
    const files = mergeFiles(waiting.given, given)
    const next = await open(session, files, [waiting.origin.path], waiting.purpose, options)
    // After a damaged file, it goes on waiting for a sound one.
    return next.show === show ? next : { ...next, waiting: undefined }
  }
  // Whoever drops the folder of a model that is open wants that model, and not the largest.
  const isKnown = (path: string): boolean =>
    purpose === 'model' && plainName(path) === plainName(origins[0]?.path ?? '')
  const unfamiliar = named.length === 0 && !isAnswer ? listUnfamiliar(given) : []
  const paths = [...named.filter(isKnown), ...named.filter((path) => !isKnown(path)), ...unfamiliar]

  const opened = await open(session, given, paths, purpose, options)
  // What came with another model is that one's, even if it did not open.
  const hasFailed = named.length > 0 && opened.show === show
  if (hasFailed || opened.show.body !== show.body) return opened
  const completed = await complete(opened, given, options)
  return { ...completed, message: completed.message ?? sayUnused(completed, given) }
}

/** Opens another of the files that have been given. */
export const chooseFile = (session: Session, path: string, options: OpenOptions): Promise<Session> =>
  open(session, allFiles(session), [path], 'model', options)
