import { Matrix4, type Mesh, type Object3D } from 'three'
import type { Part } from '../meshes/part'
import { isDrawable } from '../meshes/plain-mesh'
import { matrixWithin } from '../modifiers/scene-matrices'
import { CrowdParts } from './crowd-parts'
import { CrowdMesh } from './draw/crowd-mesh'
import type { Instances } from './instances'
import { Submesh } from './submesh'

const matrix = /* @__PURE__ */ new Matrix4()

/** A mesh that the program has hung on a bone, or on a part. */
interface Prop {
  source: Mesh
  bone: number
  host: Part | undefined
}

/** Where a prop stands on its bone. */
const placeOf = ({ source, host }: Prop): Matrix4 =>
  host ? matrixWithin(source, host.object, matrix) : source.matrixWorld

/** Keeps one instanced mesh in the scene for each of the model's meshes and each prop. */
export class InstancedMeshes {
  meshes: readonly CrowdMesh[] = []
  readonly parts: CrowdParts
  readonly #instances: Instances
  readonly #sampled: boolean
  #listed: readonly Part[] | undefined = undefined
  /** The props that the last look found. */
  readonly #props: Prop[] = []
  #found = 0
  #changed = false

  constructor(instances: Instances, sampled: boolean) {
    this.#instances = instances
    this.#sampled = sampled
    this.parts = new CrowdParts(instances.skeleton, instances.object)
  }

  /** Looks for meshes that came, went or moved on their bone. */
  update(): void {
    const { sockets, hosts, renderer } = this.#instances.skeleton
    this.#found = 0
    this.#changed = renderer.parts !== this.#listed
    for (let i = 0; i < sockets.length; i++) {
      sockets[i].object.updateMatrixWorld()
      this.#visit(sockets[i].object, sockets[i].bone, undefined)
    }
    for (let i = 0; i < hosts.length; i++)
      if (renderer.parts.includes(hosts[i])) this.#visitChildren(hosts[i].object, hosts[i].node, hosts[i])
    if (this.#changed || this.#found !== this.#props.length) this.#rebuild()
  }

  dispose(): void {
    for (const mesh of this.meshes) mesh.free()
    this.parts.dispose()
    this.meshes = []
  }

  #visit(object: Object3D, bone: number, host: Part | undefined): void {
    if (!object.visible) return
    if (isDrawable(object)) {
      const index = this.#found++
      const known: Prop | undefined = this.#props[index]
      const isKnown = known?.source === object && known.bone === bone && known.host === host
      this.#changed ||= !isKnown || !this.#isCurrent(index)
      if (!isKnown) this.#props[index] = { source: object, bone, host }
    }
    this.#visitChildren(object, bone, host)
  }

  #visitChildren({ children }: Object3D, bone: number, host: Part | undefined): void {
    for (let i = 0; i < children.length; i++) this.#visit(children[i], bone, host)
  }

  #isCurrent(prop: number): boolean {
    const { shape, submesh } = this.meshes[this.meshes.length - this.#props.length + prop]
    if (shape !== submesh.geometry) return false
    if (submesh.isSkinned) return true
    const { elements } = placeOf(this.#props[prop])
    for (let i = 0; i < 16; i++) if (elements[i] !== submesh.skin.inverseBinds[i]) return false
    return true
  }

  #rebuild(): void {
    const { skeleton, layout } = this.#instances
    const before = this.meshes
    this.#listed = skeleton.renderer.parts
    this.#props.length = this.#found
    this.meshes = [
      ...this.#listed.flatMap((part) =>
        isDrawable(part.object) ? this.#meshFor(new Submesh(part.object, part.node, { part })) : [],
      ),
      ...this.#props.map((prop) => this.#meshForProp(prop)),
    ]
    for (const mesh of before) if (!this.meshes.includes(mesh)) mesh.free()
    layout.arrange(this.meshes.map((mesh) => mesh.submesh))
    this.parts.nest(this.meshes)
  }

  #meshForProp(prop: Prop): CrowdMesh {
    const wanted = new Submesh(prop.source, prop.bone, prop)
    if (wanted.isSkinned) return this.#meshFor(wanted)
    wanted.skin.inverseBinds.set(placeOf(prop).elements)
    const mesh = this.#meshFor(wanted)
    mesh.submesh.skin.joints[0] = prop.bone
    mesh.submesh.skin.inverseBinds.set(wanted.skin.inverseBinds)
    return mesh
  }

  /** The mesh that draws such a submesh already, or else a new one. */
  #meshFor(wanted: Submesh): CrowdMesh {
    const { source, host, geometry } = wanted
    return (
      this.meshes.find(
        ({ submesh, shape }) => submesh.source === source && submesh.host === host && shape === geometry,
      ) ?? new CrowdMesh(wanted, this.#instances, this.#sampled)
    )
  }
}
