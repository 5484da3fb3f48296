import { Group, type Object3D } from 'three'
import type { Part } from '../meshes/part'
import type { CrowdSkeleton } from './crowd-skeleton'
import type { CrowdDraw } from './crowd-draw'

/**
 * The scene objects of the parts that were asked for. The meshes below one in the model move under it, so that
 * hiding it hides them and their pointer events reach it. All stay in the crowd's space.
 */
export class CrowdParts {
  readonly #skeleton: CrowdSkeleton
  readonly #root: Object3D
  readonly #branches = new Map<number, Object3D>()

  constructor(skeleton: CrowdSkeleton, root: Object3D) {
    this.#skeleton = skeleton
    this.#root = root
  }

  /** The mesh that draws a part, or a group for a node that has none. */
  objectOf(found: Part | number, meshes: readonly CrowdDraw[]): Object3D {
    const node = typeof found === 'number' ? found : found.node
    const object =
      meshes.find(({ submesh }) => submesh.part === found) ??
      this.#branches.get(node) ??
      Object.assign(new Group(), { name: this.#skeleton.rig.names[node] })
    if (node >= 0 && !this.#branches.has(node)) {
      this.#branches.set(node, object)
      this.nest(meshes)
    }
    return object
  }

  /** Gives each mesh its parent. */
  nest(meshes: readonly CrowdDraw[]): void {
    const { parents } = this.#skeleton.rig
    const groups = [...this.#branches].filter(([, object]) => !('isMesh' in object))
    for (const [node, group] of groups) this.#put(group, this.#above(parents[node]))
    for (const mesh of meshes) {
      const { part, owner, skin, isSkinned } = mesh.submesh
      if (owner && !part)
        this.#put(
          mesh,
          meshes.find(({ submesh }) => submesh.part === owner)!,
        )
      else this.#put(mesh, this.#above(part ? (parents[part.node] ?? -1) : isSkinned ? -1 : skin.joints[0]))
    }
  }

  dispose(): void {
    for (const object of this.#branches.values()) object.removeFromParent()
  }

  #above(node: number): Object3D {
    for (let at = node; at >= 0; at = this.#skeleton.rig.parents[at])
      if (this.#branches.has(at)) return this.#branches.get(at)!
    return this.#root
  }

  #put(object: Object3D, parent: Object3D): void {
    if (object.parent === parent) return
    parent.add(object)
    object.scale.x = signOf(object) * signOf(parent)
  }
}

/** A mirrored mesh is scaled by -1, which those under it have to undo. */
const signOf = (object: Object3D): number => ((object as CrowdDraw).isMirrored ? -1 : 1)
