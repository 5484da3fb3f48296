import { Object3D, type BufferGeometry, type Matrix4, type Mesh } from 'three'
import type { View } from '../instancing/view'
import { handlerOf } from '../meshes/gpu-limits'
import type { Part } from '../meshes/part'
import { IS_BATCHED, PosedMesh, type Posed } from '../meshes/posed-mesh'
import { BatchedMesh, isMirror, type MeshOwner } from './batched-mesh'

const { onBeforeRender, onAfterRender, onBeforeShadow, onAfterShadow } = Object3D.prototype
const paced = PosedMesh.prototype.onBeforeRender

const calls = (hook: unknown, handler: unknown): boolean => hook === handler || handlerOf(hook) === handler

/** Whether the program has given a mesh something that needs a draw call of its own. */
function isCustomized(mesh: Mesh): boolean {
  return (
    !(calls(mesh.onBeforeRender, paced) || calls(mesh.onBeforeRender, onBeforeRender)) ||
    !calls(mesh.onBeforeShadow, onBeforeShadow) ||
    mesh.onAfterRender !== onAfterRender ||
    mesh.onAfterShadow !== onAfterShadow ||
    mesh.customDepthMaterial !== undefined ||
    mesh.customDistanceMaterial !== undefined
  )
}

function isInstanceable(geometry: BufferGeometry, part: Part): boolean {
  const { position, color, normal } = geometry.morphAttributes
  if (color || (normal && !position) || 'isInstancedBufferGeometry' in geometry) return false
  return geometry.hasAttribute('position') && !part.renderer.softSkins.some((each) => each.part === part)
}

/** One of a character's own meshes, or an outfit's. */
export class BatchedPart extends BatchedMesh {
  declare readonly mesh: Posed
  readonly part: Part
  /** Its character's next one. */
  nextPart: BatchedPart | undefined = undefined
  readonly #isSkinned: boolean
  /** Whether the program has turned its culling off. */
  #isUnculled = false
  #geometry: BufferGeometry | undefined = undefined
  #isGeometryPlain = false

  constructor(owner: MeshOwner, part: Part, joints: number) {
    super(owner, part.object as Mesh, joints)
    this.part = part
    this.#isSkinned = part.palette !== undefined
  }

  get place(): Matrix4 {
    const own = this.mesh.matrixWorld
    const roots = this.owner.root.matrixWorld
    // Most share the root's, which spares a frame waiting for the part.
    return own === roots || this.part.isPlaced ? roots : own
  }

  protected get original(): Mesh['material'] {
    return (this.part.source as Mesh).material
  }

  protected override get hasModelsShape(): boolean {
    return this.part.geometry === (this.part.source as Mesh).geometry
  }

  /** Takes in how the mesh stands now. Returns false if it has to be drawn by itself. */
  update(): boolean {
    const { mesh } = this
    if (!mesh.visible) return this.release()
    const isPlain = this.#isPlain()
    if (!isPlain || !this.enter(mesh.geometry, mesh.material, this.#isSkinned, isMirror(mesh.matrixWorld))) {
      if (isPlain) this.release()
      else this.leave()
      return false
    }
    // Renderers ask only a culled mesh whether to draw it.
    if (!mesh.frustumCulled) this.#isUnculled = mesh.frustumCulled = true
    mesh[IS_BATCHED] = true
    this.write()
    return true
  }

  /** Has three draw it, if it is shown before the next update. It keeps its place in the draw calls. */
  release(): true {
    if (this.#isUnculled) this.#isUnculled = this.mesh.frustumCulled = false
    this.mesh[IS_BATCHED] &&= false
    return true
  }

  override leave(): void {
    this.release()
    super.leave()
  }

  isSeenBy(view: View): boolean {
    const { owner, part, mesh } = this
    if (!mesh[IS_BATCHED] || !view.takes(mesh) || !owner.shows(mesh)) return false
    if (owner.nearest && part.node >= 0 && !this.isWithin(owner.nearest, view)) return false
    return owner.isInView(view, this.at, this.#isUnculled ? undefined : part)
  }

  /** Skinning on the CPU, which may begin at any time, replaces the geometry. */
  #isPlain(): boolean {
    const { mesh, part } = this
    const { geometry } = mesh
    if (geometry !== this.#geometry) this.#isGeometryPlain = isInstanceable(geometry, part)
    this.#geometry = geometry
    return this.#isGeometryPlain && !isCustomized(mesh)
  }
}
