import type { Material, Mesh } from 'three'
import { crowdMaterial, sourceOf, type NodesFor } from './crowd-material'
import { nodeSupport } from './node-support'
import type { Shading } from './shading'

type Key = 'material' | 'customDepthMaterial' | 'customDistanceMaterial'
type Materials = Material | Material[] | undefined

/** The crowd's versions of whatever materials one mesh is given. */
export class MaterialVariants {
  readonly #shading: Shading
  readonly #made = new Map<Material, Material>()
  /** What a mesh with several materials hands out, kept so that reading it makes no garbage. */
  readonly #list: Material[] = []
  #nodesFor: NodesFor | undefined = undefined

  constructor(shading: Shading) {
    this.#shading = shading
    this.useNodes()
  }

  get hasNodes(): boolean {
    return this.#nodesFor !== undefined
  }

  useNodes(): void {
    const { crowdNodes } = nodeSupport
    if (this.#nodesFor || !crowdNodes) return
    this.#nodesFor = (source) => crowdNodes(source, this.#shading)
    this.dispose()
  }

  /** Makes a field of `mesh` give the crowd's version of what `source` has there. Setting it sets the source's. */
  forward(mesh: Mesh, source: Mesh, key: Key, fallback?: Material): void {
    Object.defineProperty(mesh, key, {
      enumerable: true,
      get: () => this.#variantsOf(source[key] ?? fallback),
      set: (value: Materials) =>
        Reflect.set(source, key, Array.isArray(value) ? value.map(sourceOf) : value && sourceOf(value)),
    })
  }

  dispose(): void {
    for (const material of this.#made.values()) material.dispose()
    this.#made.clear()
  }

  #variantsOf(sources: Materials): Materials {
    if (!Array.isArray(sources)) return sources && this.#variantOf(sources)
    this.#list.length = sources.length
    for (let i = 0; i < sources.length; i++) this.#list[i] = sources[i] && this.#variantOf(sources[i])
    return this.#list
  }

  #variantOf(source: Material): Material {
    if (!this.#made.has(source)) this.#made.set(source, crowdMaterial(source, this.#shading, this.#nodesFor))
    return this.#made.get(source)!
  }
}
