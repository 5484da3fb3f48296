import type { Mesh } from 'three'
import { completeThree } from '../../three/complete'
import type { LoadOptions } from '../../three/loading/load-options'
import type { Model } from '../../three/model/model'
import { materialsOf, texturesOf } from '../../three/properties/private-copies'

// The wait for a file hides the download, and the first frame is then like any other.
completeThree()

interface Load {
  promise: Promise<Model>
  /** There once it has ended. A failure is kept too, and reaches the error boundary of whoever uses it. */
  result?: { model: Model } | { error: unknown }
}

/** By URL, then by the options that change what a file becomes. */
const cache = /* @__PURE__ */ new Map<string, Map<string, Load>>()

function load(url: string, options: LoadOptions = {}): Load {
  const variants = cache.get(url) ?? new Map<string, Load>()
  const key = JSON.stringify([options.ogre, options.mdx, options.vrm])
  if (!variants.has(key)) {
    const promise = import('../../three/loading/load-model').then(({ loadModel }) => loadModel(url, options))
    const entry: Load = { promise }
    promise.then(
      (model) => (entry.result = { model }),
      (error: unknown) => (entry.result = { error }),
    )
    cache.set(url, variants.set(key, entry))
  }
  return variants.get(key)!
}

function freeGpuMemory({ parts }: Model): void {
  for (const { object } of parts) {
    const materials = materialsOf(object)
    for (const each of [(object as Mesh).geometry, ...materials, ...materials.flatMap(texturesOf)])
      each?.dispose()
  }
}

function useLoadedModel<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
>(url: string, options?: LoadOptions): Model<ClipName, BoneName, PartName> {
  const { promise, result } = load(url, options)
  // Thrown, as fiber's loaders do: React never resumes `use` after the synchronous `act` of a test's `render`.
  if (!result) throw promise
  if ('error' in result) throw result.error
  return result.model as Model<ClipName, BoneName, PartName>
}

/**
 * Loads a model of any supported format, suspending until it is there. It is cached by URL, shared and never
 * changed. The type arguments name its clips and bones.
 *
 * @example
 * const hero = useModel<'Idle' | 'Walk'>('/hero.glb')
 */
export const useModel = /* @__PURE__ */ Object.assign(useLoadedModel, {
  /** Starts loading now. On a server it does nothing. */
  preload(url: string, options?: LoadOptions): void {
    if (typeof window !== 'undefined') load(url, options)
  },

  /** Forgets one URL, or all, and frees their GPU memory. A failed load is tried again after this. */
  clear(url?: string): void {
    for (const each of url === undefined ? [...cache.keys()] : [url]) {
      for (const { promise } of cache.get(each)?.values() ?? []) promise.then(freeGpuMemory, () => {})
      cache.delete(each)
    }
  },
})
