import { SinewError } from 'react-three-sinew/three'
import { listModels, type Files } from './files'
import { hasMesh, openFile, type OpenOptions, type Source } from './open-file'

/** A folder may hold hundreds of captures and no mesh at all. */
const MOST_TRIES = 8

export interface Opened {
  /** The first that has a mesh, or else the first that opened. */
  best: Source
  /** A file with clips and no mesh that came with it. */
  moves?: Source
  /** Why the files that were passed over did not open. */
  problems: string[]
}

/** Finds the model among some files. A name can't tell a character from its animations, so it looks inside. */
export async function openFiles(files: Files, options: OpenOptions): Promise<Opened> {
  const paths = listModels(files)
  const sources: Source[] = []
  const problems: string[] = []
  const attempt = async (path: string): Promise<void> => {
    try {
      sources.push(await openFile(files, path, options))
    } catch (error) {
      if (!(error instanceof SinewError)) throw error
      problems.push(error.message)
    }
  }
  const body = (): Source | undefined => sources.find(({ model }) => hasMesh(model))
  let tried = 0
  while (tried < Math.min(paths.length, MOST_TRIES) && !body()) await attempt(paths[tried++])
  if (sources.length === 0)
    throw new Error(problems[0] ?? 'There was no file in that. Drop a model, or a folder with one in it.')

  const best = body() ?? sources[0]
  // A character with no clips of its own most likely has them in the next file.
  const isStill = best.model.clips.every(({ duration }) => duration < 0.1)
  if (isStill && sources.length === 1 && tried < paths.length) await attempt(paths[tried])
  const moves = sources.find((each) => each !== best && !hasMesh(each.model) && each.model.clips.length > 0)
  return { best, moves, problems }
}
