import type { Clip } from 'react-three-sinew/three'
import type { Files } from './files'
import { hasMesh, openFile, type Failure, type OpenOptions, type Source } from './open-file'

/** A folder may hold hundreds of captures and no mesh at all. */
const MOST_TRIES = 8

export interface Opened {
  /** The first that has a mesh. */
  body?: Source
  /** Those with no mesh that were met on the way. */
  bare: Source[]
  failures: Failure[]
}

/** Exporters save a pose as a clip of a frame or two. */
export const moves = ({ duration }: Clip): boolean => duration > 0.1

/** Finds the model among `paths`. A name can't tell a character from its animations, so it looks inside. */
export async function openFiles(files: Files, paths: string[], options: OpenOptions): Promise<Opened> {
  const opened: Opened = { bare: [], failures: [] }
  for (const path of paths.slice(0, MOST_TRIES)) {
    const { body } = opened
    const result = await openFile(files, path, options)
    if ('error' in result) opened.failures.push(result)
    else if (!hasMesh(result.model)) opened.bare.push(result)
    else opened.body ??= result
    // A character with no clips of its own most likely has them in the next file.
    if (body || opened.body?.model.clips.some(moves)) break
  }
  return opened
}
