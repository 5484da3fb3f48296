import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'vitest'
import { corpusFolder, hasCorpus, listCorpus } from '../../scripts/corpus.js'

export { corpusFolder, hasCorpus, listCorpus }

/** A `test` that is reported as skipped where there is no corpus. */
export const corpusTest = test.skipIf(!hasCorpus)

/** The bytes of a file such as `gltf/Fox.glb`, in a buffer of their own. */
export function readCorpus(path: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(readFileSync(join(corpusFolder, path)))
}

/** A `resolve` for `parseModel` that finds files beside the model, by their exact names. */
export function corpusResolver(modelPath: string) {
  return async (path: string) => {
    const beside = join(dirname(modelPath), path)
    return existsSync(join(corpusFolder, beside)) ? readCorpus(beside) : undefined
  }
}
