import { inject, test } from 'vitest'

/** Whether real model files are served at `/corpus/`. */
export const hasCorpus: boolean = inject('hasCorpus')

/** A `test` that is reported as skipped where there is no corpus. */
export const corpusTest = test.skipIf(!hasCorpus)

/** The bytes of a file such as `gltf/Fox.glb`. */
export async function fetchCorpus(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(`/corpus/${path}`)
  if (!response.ok) throw new Error(`The corpus has no "${path}".`)
  return new Uint8Array(await response.arrayBuffer())
}
