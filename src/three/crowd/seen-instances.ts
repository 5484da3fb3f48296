import { Frustum, Matrix4, Sphere } from 'three'
import { DrawList } from '../instancing/draw-list'
import type { Instances } from './instances'

const sphere = /* @__PURE__ */ new Sphere()

/** The last test of a crowd against a frustum, which each of its meshes asks for in turn. */
export class LastTest {
  readonly #frustum = new Frustum()
  readonly #world = new Matrix4()
  #isKnown = false

  forget(): void {
    this.#isKnown = false
  }

  /** Whether this is the same test. If not, it is the last one from now on. */
  repeats(frustum: Frustum, world: Matrix4): boolean {
    // An array camera's frustums have no planes of their own.
    if (!frustum.planes) return false
    let same = this.#isKnown && this.#world.equals(world)
    for (let i = 0; i < 6; i++) same &&= this.#frustum.planes[i].equals(frustum.planes[i])
    this.#frustum.copy(frustum)
    this.#world.copy(world)
    this.#isKnown = true
    return same
  }
}

/**
 * The instances that any camera or shadow map has seen in this frame. It only grows within a frame, because
 * WebGPU draws a pass after later passes have written their data.
 */
export class SeenInstances extends DrawList {
  readonly #instances: Instances
  readonly #lastTest = new LastTest()
  #listed = new Uint8Array(0)

  constructor(instances: Instances) {
    super()
    this.#instances = instances
  }

  override clear(count: number): void {
    super.clear(count)
    if (this.#listed.length < count) this.#listed = new Uint8Array(Math.ceil(count * 1.5))
    this.#listed.fill(0)
    this.#lastTest.forget()
  }

  /** Adds the instances in a frustum; or, with none, all. */
  add(frustum: Frustum | undefined): void {
    const { count, object, attributes, radius } = this.#instances
    if (this.length === count || (frustum && this.#lastTest.repeats(frustum, object.matrixWorld))) return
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
      this.push(i)
    }
  }
}
