import { DetachedBindMode, Matrix4, Mesh, Object3D, SkinnedMesh, Vector4 } from 'three'
import type { Box3, Camera, Frustum, Intersection, Raycaster, Scene, Sphere, Vector3 } from 'three'
import { heap } from '../../kernel/heap'
import { fitToRenderer } from './gpu-limits'
import { influenceReader } from './influences'
import type { Part } from './part'
import { skinOnCpu } from './soft-skin'

/** The key under which a mesh holds its part. */
export const PART = /* @__PURE__ */ Symbol('part')
type Posed = Mesh & { [PART]: Part }

const matrix = /* @__PURE__ */ new Matrix4()
const moved = /* @__PURE__ */ new Vector4()
const sum = /* @__PURE__ */ new Vector4()

/** What every mesh of a character does differently: its bounds, culling and picking follow the pose. */
const POSED = {
  get boundingBox(): Box3 {
    return (this as unknown as Posed)[PART].box
  },
  set boundingBox(_: Box3) {},
  get boundingSphere(): Sphere {
    return (this as unknown as Posed)[PART].sphere
  },
  set boundingSphere(_: Sphere) {},
  computeBoundingBox(): void {},
  computeBoundingSphere(): void {},

  updateWorldMatrix(this: Posed, ...args: Parameters<Mesh['updateWorldMatrix']>): void {
    this[PART].place()
    Object3D.prototype.updateWorldMatrix.apply(this, args)
  },

  dispatchEvent(this: Posed, event: Parameters<Mesh['dispatchEvent']>[0]): void {
    if (this.children.length > 0) this[PART].place()
    Object3D.prototype.dispatchEvent.call(this, event)
  },

  intersectsFrustum(this: Posed, frustum: Frustum): boolean {
    return this[PART].renderer.isInFrustum(this[PART], frustum)
  },

  raycast(this: Posed, raycaster: Raycaster, hits: Intersection[]): void {
    const { renderer } = this[PART]
    if (!renderer.parts.includes(this[PART])) return
    renderer.poseFully()
    // The skinned mesh's version is the one that trusts the object's own bounds.
    SkinnedMesh.prototype.raycast.call(this as Mesh as SkinnedMesh, raycaster, hits)
  },
}

/** Left off a mesh that the program made, whose callback is its own. */
const PACED = {
  onBeforeRender(this: Posed, _renderer: unknown, scene: Scene, camera: Camera): void {
    this[PART].renderer.updateRate?.drawnBy(camera, scene)
  },
}

let readerFor: unknown
let readInfluences: ReturnType<typeof influenceReader>

/** What a skinned one does besides: it reads its palette, where three would read bones in the scene. */
const SKINNED = {
  applyBoneTransform<V extends Vector3 | Vector4>(this: Posed & SkinnedMesh, vertex: number, target: V): V {
    // Skinned on the CPU, its vertices are posed already.
    if (!this.isSkinnedMesh) return target
    const { renderer, palette, geometry } = this[PART]
    const point = 'w' in target ? target.w : 1
    if (!renderer.parts.includes(this[PART])) return target
    renderer.poseFully()
    if (readerFor !== geometry.attributes) readInfluences = influenceReader(geometry)
    readerFor = geometry.attributes
    sum.set(0, 0, 0, 0)
    readInfluences(vertex, (joint, weight) => {
      matrix.fromArray(heap.f32, palette!.address + joint * 16)
      sum.addScaledVector(moved.set(target.x, target.y, target.z, point).applyMatrix4(matrix), weight)
    })
    sum.applyMatrix4(this.bindMatrixInverse)
    return target.set(sum.x, sum.y, sum.z, point) as V
  },

  // three's version inverts the bind matrix on every frame.
  updateMatrixWorld(this: Posed, force?: boolean): void {
    if (this.matrixWorldAutoUpdate || this.children.length > 0)
      Object3D.prototype.updateMatrixWorld.call(this, force)
  },
}

const describe = (...behaviours: object[]): PropertyDescriptorMap =>
  Object.assign({}, ...behaviours.map(Object.getOwnPropertyDescriptors))

function withBehaviour<T extends new () => Mesh>(Base: T, ...behaviours: object[]): T {
  const Posed = class extends (Base as new () => Mesh) {
    // A copy is a plain three.js mesh, since it belongs to no character.
    override clone(recursive?: boolean): this {
      return new Base().copy(this, recursive) as this
    }
  }
  Object.defineProperties(Posed.prototype, describe(...behaviours))
  return Posed as T
}

export const PosedMesh = /* @__PURE__ */ withBehaviour(Mesh, POSED, PACED)
export const PosedSkinnedMesh = /* @__PURE__ */ withBehaviour(SkinnedMesh, POSED, SKINNED, PACED)

export function bindToPalette(mesh: SkinnedMesh, part: Part): void {
  Object.assign(mesh, { [PART]: part, skeleton: part.palette, bindMode: DetachedBindMode })
}

/** Gives a mesh that the program made the same behaviour. Returns what undoes it. */
export function takeOver(mesh: SkinnedMesh, part: Part, onCpu: boolean): () => void {
  const { skeleton, bindMode, bindMatrix, bindMatrixInverse, matrixWorld, matrixWorldAutoUpdate } = mesh
  const behaviour = describe(POSED, SKINNED)
  // A `raycast` of the mesh's own, such as one that turns picking off, stays.
  if (Object.hasOwn(mesh, 'raycast')) delete behaviour.raycast
  Object.defineProperties(mesh, behaviour)
  Object.assign(mesh, { bindMatrix: new Matrix4(), bindMatrixInverse: new Matrix4() })
  // As in three, its bones alone place an attached mesh. The groups around it, copied from a file, are in the rig.
  if (skeleton && bindMode !== DetachedBindMode)
    Object.assign(mesh, { matrixWorld: part.renderer.object.matrixWorld, matrixWorldAutoUpdate: false })
  bindToPalette(mesh, part)
  if (onCpu) skinOnCpu(part)
  const unfit = onCpu ? undefined : fitToRenderer(part)
  return () => {
    unfit?.()
    for (const key of [...Object.keys(behaviour), 'bindMatrixInverse', PART])
      Reflect.deleteProperty(mesh, key)
    Object.assign(mesh, {
      ...{ skeleton, bindMode, bindMatrix, bindMatrixInverse, matrixWorld, matrixWorldAutoUpdate },
      geometry: part.geometry,
      isSkinnedMesh: true,
      boundingBox: null,
      boundingSphere: null,
    })
  }
}
