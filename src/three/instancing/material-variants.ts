import type { Event, Material, Mesh } from 'three'
import { instancedMaterial, sourceOf, type NodesFor } from './instanced-material'
import { nodeSupport } from './node-support'
import type { Shading } from './shading'

type Materials = Material | Material[] | undefined

/** The instanced versions of whatever materials one mesh is given or drawn with. */
export class MaterialVariants {
  readonly #shading: Shading
  /** Those of the mesh's own materials. */
  readonly #own = new Map<Material, Material>()
  /** Those of what WebGLRenderer draws it with instead: a shadow map's material, or the scene's override. */
  readonly #standIns = new Map<Material, Material>()
  /** What a mesh with several materials hands out, kept so that reading it makes no garbage. */
  readonly #list: Material[] = []
  /** Those that the mesh came with. They outlive it, and are left untouched. */
  #original: readonly Material[] = []
  #nodesFor: NodesFor | undefined = undefined

  constructor(shading: Shading) {
    this.#shading = shading
    this.useNodes()
  }

  get hasNodes(): boolean {
    return this.#nodesFor !== undefined
  }

  useNodes(): void {
    const { instancingNodes } = nodeSupport
    if (this.#nodesFor || !instancingNodes) return
    this.#nodesFor = (source) => instancingNodes(source, this.#shading)
    this.dispose()
  }

  /** Makes the material of `mesh` be the instanced version of that of `source`. Setting it sets the source's. */
  forward(mesh: Mesh, source: Pick<Mesh, 'material'>): void {
    this.#original = [source.material].flat()
    Object.defineProperty(mesh, 'material', {
      enumerable: true,
      get: () => this.#variantsOf(source.material),
      set: (value: Materials) =>
        Reflect.set(
          source,
          'material',
          Array.isArray(value) ? value.map(sourceOf) : value && sourceOf(value),
        ),
    })
  }

  /** What WebGLRenderer has to draw with, when it is about to draw with `material`. */
  standInFor(material: Material): Material {
    const source = sourceOf(material)
    if (this.#own.get(source) === material) return material
    return (
      this.#standIns.get(source) ??
      this.#keep(this.#standIns, source, instancedMaterial(source, this.#shading, { isStandIn: true }))
    )
  }

  dispose(): void {
    for (const target of [...this.#own.keys(), ...this.#standIns.keys()]) this.#forget({ target })
  }

  #variantsOf(sources: Materials): Materials {
    if (!Array.isArray(sources)) return sources && this.#variantOf(sources)
    this.#list.length = sources.length
    for (let i = 0; i < sources.length; i++) this.#list[i] = sources[i] && this.#variantOf(sources[i])
    return this.#list
  }

  #variantOf(source: Material): Material {
    return (
      this.#own.get(source) ??
      this.#keep(this.#own, source, instancedMaterial(source, this.#shading, { nodesFor: this.#nodesFor }))
    )
  }

  #keep(made: Map<Material, Material>, source: Material, variant: Material): Material {
    if (!this.#original.includes(source)) source.addEventListener('dispose', this.#forget)
    made.set(source, variant)
    return variant
  }

  /** Passes and `<Part>`s come and go while the mesh stays, so a version is freed with its source. */
  readonly #forget = ({ target }: Pick<Event<'dispose', Material>, 'target'>): void => {
    target.removeEventListener('dispose', this.#forget)
    for (const made of [this.#own, this.#standIns]) {
      made.get(target)?.dispose()
      made.delete(target)
    }
  }
}
