import { Object3D, type Matrix4, type Mesh, type SkinnedMesh } from 'three'
import type { View } from '../instancing/view'
import { handlerOf } from '../meshes/gpu-limits'
import type { Part } from '../meshes/part'
import { PosedMesh } from '../meshes/posed-mesh'
import { BatchedMesh, isMirror, look, type MeshOwner } from './batched-mesh'

/** Whether the program has given a mesh something that needs a draw call of its own. */
function isCustomized(mesh: Mesh): boolean {
  const { prototype } = Object3D
  const before = handlerOf(mesh.onBeforeRender)
  return (
    (before !== PosedMesh.prototype.onBeforeRender && before !== prototype.onBeforeRender) ||
    handlerOf(mesh.onBeforeShadow) !== prototype.onBeforeShadow ||
    mesh.onAfterRender !== prototype.onAfterRender ||
    mesh.onAfterShadow !== prototype.onAfterShadow ||
    mesh.customDepthMaterial !== undefined ||
    mesh.customDistanceMaterial !== undefined
  )
}

/** One of a character's own meshes, or an outfit's. */
export class BatchedPart extends BatchedMesh {
  readonly part: Part
  /** Whether the program has turned its culling off. */
  #isUnculled = false
  /** The last geometry that was found fit to be instanced. */
  #geometry: unknown = undefined

  constructor(owner: MeshOwner, part: Part) {
    super(owner, part.object as Mesh, part.palette?.skin)
    this.part = part
  }

  /** Takes in how the mesh stands now. Returns false if it has to be drawn by itself. */
  update(): boolean {
    const { mesh, part } = this
    if (!mesh.visible) return this.release()
    look.geometry = mesh.geometry
    look.material = mesh.material
    look.original = (part.source as Mesh).material
    look.isSkinned = part.palette !== undefined
    look.isMirrored = isMirror(mesh.matrixWorld)
    const isPlain = this.#isPlain()
    if (!isPlain || !this.enter()) {
      if (isPlain) this.release()
      else this.leave()
      return false
    }
    // Renderers ask only a culled mesh whether to draw it.
    if (!mesh.frustumCulled) this.#isUnculled = mesh.frustumCulled = true
    part.isBatched = true
    this.write()
    return true
  }

  /** Has three draw it, if it is shown before the next update. It keeps its place in the draw calls. */
  release(): true {
    if (this.#isUnculled) this.#isUnculled = this.mesh.frustumCulled = false
    this.part.isBatched = false
    return true
  }

  override leave(): void {
    this.release()
    super.leave()
  }

  isSeenBy(view: View): boolean {
    const { owner, part, mesh } = this
    if (!part.isBatched || !view.takes(mesh) || !owner.shows(mesh)) return false
    if (owner.nearest && part.node >= 0 && !this.isWithin(owner.nearest, view)) return false
    return owner.isInView(view, this.#isUnculled ? undefined : part)
  }

  protected get place(): Matrix4 {
    return (this.part.isPlaced ? this.owner.renderer.object : this.mesh).matrixWorld
  }

  #isPlain(): boolean {
    const { mesh, part } = this
    const { geometry } = mesh
    if (isCustomized(mesh) || (part.palette && !(mesh as SkinnedMesh).isSkinnedMesh)) return false
    const { softSkins } = part.renderer
    for (let i = 0; i < softSkins.length; i++) if (softSkins[i].part === part) return false
    if (geometry === this.#geometry) return true
    const { position, color, normal } = geometry.morphAttributes
    if (color || (normal && !position) || 'isInstancedBufferGeometry' in geometry) return false
    if (!geometry.hasAttribute('position')) return false
    this.#geometry = geometry
    return true
  }
}
