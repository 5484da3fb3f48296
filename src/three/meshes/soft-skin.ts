import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Matrix3,
  type Mesh,
  type SkinnedMesh,
} from 'three'
import { IDENTITY } from '../../kernel/layout'
import type { Deformer } from './deformer'
import { disposeSharedGeometry } from './dispose-shared'
import type { Part } from './part'

const normalMatrix = /* @__PURE__ */ new Matrix3()
const DEFORMED = ['position', 'normal', 'tangent'] as const

/** Gives a mesh a geometry of its own, and keeps its vertices morphed and skinned on the CPU. */
export function skinOnCpu(part: Part): void {
  part.renderer.softSkins = [...part.renderer.softSkins, new SoftSkin(part)]
}

class SoftSkin {
  readonly part: Part
  readonly #geometry = new BufferGeometry()
  readonly #deformer: Deformer
  readonly #weights: number[] = []
  #version = -1

  constructor(part: Part) {
    const { attributes, index, groups, drawRange } = part.geometry
    Object.assign(this.#geometry, { attributes: { ...attributes }, index, groups, drawRange })
    for (const name of DEFORMED) {
      const from = attributes[name]
      if (!from) continue
      const { count, itemSize } = from
      const numbers = Float32Array.from({ length: count * itemSize }, (_, i) =>
        from.getComponent(Math.floor(i / itemSize), i % itemSize),
      )
      this.#geometry.setAttribute(name, new BufferAttribute(numbers, itemSize).setUsage(DynamicDrawUsage))
    }
    this.part = part
    this.#deformer = part.deformer
    part.drawWith(this.#geometry)
    // Renderers must not skin it a second time.
    if ('isSkinnedMesh' in part.object) part.object.isSkinnedMesh = false
  }

  /** Deforms the vertices, if the pose or the morph weights have changed. */
  update(): void {
    const { object, palette, renderer, isPlaced } = this.part
    const weights = (object as Mesh).morphTargetInfluences
    let changed = this.#version < 0 || (palette !== undefined && this.#version !== renderer.version)
    for (let i = 0; weights && i < weights.length; i++) {
      changed ||= weights[i] !== this.#weights[i]
      this.#weights[i] = weights[i]
    }
    if (!changed) return
    this.#version = renderer.version

    const { attributes } = this.#geometry
    const matrices = palette ? palette.address : IDENTITY
    const positions = attributes.position.array as Float32Array
    const { normal, tangent } = attributes
    this.#deformer.run(matrices, weights, positions, normal && 'normal', normal?.array as Float32Array)
    if (tangent) this.#deformer.run(matrices, weights, positions, 'tangent', tangent.array as Float32Array)
    for (let i = 0; i < DEFORMED.length; i++) {
      const attribute = attributes[DEFORMED[i]]
      if (attribute) attribute.needsUpdate = true
    }
    if (!isPlaced) return
    const toMesh = (object as SkinnedMesh).bindMatrixInverse
    attributes.position.applyMatrix4(toMesh)
    normal?.applyNormalMatrix(normalMatrix.getNormalMatrix(toMesh))
    tangent?.transformDirection(toMesh)
  }

  dispose(): void {
    disposeSharedGeometry(this.#geometry, DEFORMED)
  }
}
