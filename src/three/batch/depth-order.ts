import type { Camera, Matrix4, Mesh } from 'three'
import type { DrawList } from '../instancing/draw-list'
import { isVisibleUpTo } from '../meshes/is-visible'

/** An instance, as far as its order goes. */
interface Ordered {
  readonly drawn: { readonly mesh: Mesh; readonly place: Matrix4 }
  readonly at: number
  index: number
}

let depths = /* @__PURE__ */ new Float64Array(0)

const isShown = ({ drawn }: Ordered): boolean => isVisibleUpTo(drawn.mesh, null)

/** Keeps a draw call's transparent instances in order from back to front. */
export class DepthOrder {
  readonly #instances: Ordered[]
  /** Where the farthest one that the last picture drew lay in the list, or -1. */
  #farthest = -1

  constructor(instances: Ordered[]) {
    this.#instances = instances
  }

  /** The mesh that the next picture is likely to draw first. One that has faded out may be parked anywhere. */
  get first(): Mesh {
    const instances = this.#instances
    let i = this.#farthest
    if (i < 0 || i >= instances.length || !isShown(instances[i]))
      for (i = instances.length - 1; i > 0 && !isShown(instances[i]);) i--
    return instances[i].drawn.mesh
  }

  /** By insertion, since the last frame's order is nearly right, and `sort` allocates. */
  sort(camera: Camera): void {
    const instances = this.#instances
    const view = camera.matrixWorldInverse.elements
    if (depths.length < instances.length) depths = new Float64Array(instances.length * 2)
    for (let i = 0; i < instances.length; i++) {
      const instance = instances[i]
      const { elements } = instance.drawn.place
      const depth = -(view[2] * elements[12] + view[6] * elements[13] + view[10] * elements[14])
      let to = i
      for (; to > 0 && depths[to - 1] < depth; to--) {
        depths[to] = depths[to - 1]
        instances[to] = instances[to - 1]
      }
      depths[to] = depth
      instances[to] = instance
    }
    for (let i = 0; i < instances.length; i++) instances[i].index = i
  }

  /** Takes the list of those that a picture draws. */
  drawn(list: DrawList): void {
    const instances = this.#instances
    let i = list.length > 0 ? 0 : -1
    while (i >= 0 && i < instances.length && instances[i].at !== list.at(0)) i++
    this.#farthest = i
  }
}
