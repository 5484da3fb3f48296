import { Frustum, Matrix4, Sphere } from 'three'
import { heap } from '../../kernel/heap'
import type { Instances } from './instances'

const sphere = /* @__PURE__ */ new Sphere()

/**
 * The instances that any camera or shadow map has seen in this frame. It only grows within a frame, because
 * WebGPU draws a pass after later passes have written their data.
 */
export class DrawList {
  length = 0
  readonly #instances: Instances
  #listed = new Uint8Array(0)
  /** The last test, which each of the crowd's meshes asks for in turn. */
  readonly #frustum = new Frustum()
  readonly #world = new Matrix4()
  #tested = false

  constructor(instances: Instances) {
    this.#instances = instances
  }

  /** Empties it, and makes room for the crowd. */
  clear(): void {
    const { count } = this.#instances
    if (this.#listed.length < count) this.#listed = new Uint8Array(Math.ceil(count * 1.5))
    this.#listed.fill(0)
    this.length = 0
    this.#tested = false
  }

  at(index: number): number {
    return heap.f32[this.#instances.lookup.address + index] | 0
  }

  /** Adds the instances in a frustum; or, with none, all. */
  add(frustum: Frustum | undefined): void {
    const { count, lookup, object, attributes, radius } = this.#instances
    if (this.length === count || (frustum && this.#wasTested(frustum))) return
    const listed = this.#listed
    const m = attributes.matrices.array
    const reach = radius * object.matrixWorld.getMaxScaleOnAxis()
    for (let i = 0, at = 0; i < count; i++, at += 16) {
      if (listed[i]) continue
      if (frustum && reach < Infinity) {
        let squared = 0
        for (let c = at; c < at + 12; c += 4)
          squared = Math.max(squared, m[c] * m[c] + m[c + 1] * m[c + 1] + m[c + 2] * m[c + 2])
        sphere.radius = reach * Math.sqrt(squared)
        sphere.center.x = m[at + 12]
        sphere.center.y = m[at + 13]
        sphere.center.z = m[at + 14]
        sphere.center.applyMatrix4(object.matrixWorld)
        if (!frustum.intersectsSphere(sphere)) continue
      }
      listed[i] = 1
      const index = this.length++
      if (this.at(index) === i) continue
      heap.f32[lookup.address + index] = i
      lookup.touch(index >> 2, 1)
    }
  }

  #wasTested(frustum: Frustum): boolean {
    // An array camera's frustums have no planes of their own.
    if (!frustum.planes) return false
    const { matrixWorld } = this.#instances.object
    let same = this.#tested && this.#world.equals(matrixWorld)
    for (let i = 0; i < 6; i++) same &&= this.#frustum.planes[i].equals(frustum.planes[i])
    this.#frustum.copy(frustum)
    this.#world.copy(matrixWorld)
    this.#tested = true
    return same
  }
}
