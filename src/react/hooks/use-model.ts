import { use } from 'react'
import type { Mesh } from 'three'
import type { LoadOptions } from '../../three/loading/load-options'
import type { Model } from '../../three/model/model'
import { materialsOf, texturesOf } from '../../three/properties/private-copies'

/** By URL, then by the options that change what a file becomes. */
const cache = /* @__PURE__ */ new Map<string, Map<string, Promise<Model>>>()

function load(url: string, options: LoadOptions = {}): Promise<Model> {
  const variants = cache.get(url) ?? new Map<string, Promise<Model>>()
  const key = JSON.stringify([options.ogre, options.mdx])
  if (!variants.has(key)) {
    const loading = import('../../three/loading/load-model').then(({ loadModel }) => loadModel(url, options))
    // Marked as React marks it, so that `use` returns a preloaded model without suspending. A failure is
    // kept too, and reaches the error boundary of whoever uses it.
    loading.then(
      (value) => void Object.assign(loading, { status: 'fulfilled', value }),
      (reason) => void Object.assign(loading, { status: 'rejected', reason }),
    )
    cache.set(url, variants.set(key, loading))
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
  return use(load(url, options)) as Model<ClipName, BoneName, PartName>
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
      for (const loading of cache.get(each)?.values() ?? []) loading.then(freeGpuMemory, () => {})
      cache.delete(each)
    }
  },
})
