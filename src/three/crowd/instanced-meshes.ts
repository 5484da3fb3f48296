import type { Mesh, Object3D } from 'three'
import type { Part } from '../meshes/part'
import { isDrawable } from '../meshes/plain-mesh'
import { CrowdMesh } from './draw/crowd-mesh'
import type { Instances } from './instances'
import { Submesh } from './submesh'

/** Keeps one instanced mesh in the scene for each of the model's meshes and each prop on a bone. */
export class InstancedMeshes {
  meshes: readonly CrowdMesh[] = []
  readonly #instances: Instances
  readonly #sampled: boolean
  #parts: readonly Part[] | undefined = undefined
  /** The props that the last look found, with their bones. */
  readonly #props: Mesh[] = []
  readonly #bones: number[] = []
  #found = 0
  #changed = false

  constructor(instances: Instances, sampled: boolean) {
    this.#instances = instances
    this.#sampled = sampled
  }

  /** Looks for meshes that came, went or moved on their bone. */
  update(): void {
    const { sockets, renderer } = this.#instances.skeleton
    this.#found = 0
    this.#changed = renderer.parts !== this.#parts
    for (let i = 0; i < sockets.length; i++) {
      sockets[i].object.updateMatrixWorld()
      this.#visit(sockets[i].object, sockets[i].bone)
    }
    if (this.#changed || this.#found !== this.#props.length) this.#rebuild()
  }

  dispose(): void {
    for (const mesh of this.meshes) mesh.free()
    this.meshes = []
  }

  #visit(object: Object3D, bone: number): void {
    if (!object.visible) return
    if (isDrawable(object)) {
      const index = this.#found++
      this.#changed ||=
        this.#props[index] !== object || this.#bones[index] !== bone || !this.#isCurrent(index)
      this.#props[index] = object
      this.#bones[index] = bone
    }
    for (let i = 0; i < object.children.length; i++) this.#visit(object.children[i], bone)
  }

  #isCurrent(prop: number): boolean {
    const { shape, submesh } = this.meshes[this.meshes.length - this.#props.length + prop]
    const { elements } = submesh.source.matrixWorld
    for (let i = 0; i < 16; i++) if (elements[i] !== submesh.skin.inverseBinds[i]) return false
    return shape === submesh.geometry
  }

  #rebuild(): void {
    const { skeleton, layout } = this.#instances
    const before = this.meshes
    this.#parts = skeleton.renderer.parts
    this.#props.length = this.#found
    this.meshes = [
      ...this.#parts.flatMap((part) =>
        isDrawable(part.object) ? this.#meshFor(part.object, part.node, part) : [],
      ),
      ...this.#props.map((prop, i) => this.#meshFor(prop, this.#bones[i])),
    ]
    for (const mesh of before) if (!this.meshes.includes(mesh)) mesh.free()
    layout.arrange(this.meshes.map((mesh) => mesh.submesh))
  }

  #meshFor(source: Mesh, bone: number, part?: Part): CrowdMesh {
    const known = this.meshes.find(
      (mesh) => mesh.submesh.source === source && mesh.shape === mesh.submesh.geometry,
    )
    const submesh = known?.submesh ?? new Submesh(source, bone, part)
    if (!part) {
      submesh.skin.joints[0] = bone
      submesh.skin.inverseBinds.set(source.matrixWorld.elements)
    }
    if (known) return known
    const mesh = new CrowdMesh(submesh, this.#instances, this.#sampled)
    this.#instances.object.add(mesh)
    return mesh
  }
}
