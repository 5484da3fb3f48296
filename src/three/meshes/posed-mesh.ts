import { AttachedBindMode, DetachedBindMode, Matrix4, Mesh, Object3D, Ray, SkinnedMesh, Sphere } from 'three'
import type { Box3, Camera, Frustum, Intersection, Raycaster, Scene, Vector3, Vector4 } from 'three'
import { deferredThree } from '../deferred'
import { fitToRenderer } from './gpu-limits'
import type { Part } from './part'
import { intersectAll } from './picking'
import { skinVertex } from './skin-vertex'
import { skinOnCpu } from './soft-skin'

/** The key under which a mesh holds its part. */
export const PART = /* @__PURE__ */ Symbol('part')
/** Says that a batch draws a mesh, so that renderers must not. They ask every mesh, so it is not kept with the part. */
export const IS_BATCHED = /* @__PURE__ */ Symbol()
export type Posed = Mesh & { [PART]: Part; [IS_BATCHED]?: boolean }

const matrix = /* @__PURE__ */ new Matrix4()
const ray = /* @__PURE__ */ new Ray()
const sphere = /* @__PURE__ */ new Sphere()

/** What every mesh of a character does differently: its bounds, culling and picking follow the pose. */
const POSED = {
  get boundingBox(): Box3 {
    const part = (this as unknown as Posed)[PART]
    return deferredThree.tightBox?.(part) ?? part.box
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
    return !this[IS_BATCHED] && this[PART].renderer.isInFrustum(this[PART], frustum)
  },

  raycast(this: Posed, raycaster: Raycaster, hits: Intersection[]): void {
    const { [PART]: part, matrixWorld } = this
    if (!this.material || !part.renderer.parts.includes(part)) return
    part.renderer.poseFully()
    if (!raycaster.ray.intersectsSphere(sphere.copy(part.sphere).applyMatrix4(matrixWorld))) return
    ray.copy(raycaster.ray).applyMatrix4(matrix.copy(matrixWorld).invert())
    const { intersect = intersectAll } = deferredThree
    if (ray.intersectsBox(part.box)) intersect(this, raycaster, hits, ray, part)
  },
}

/** Left off a mesh that the program made, whose callback is its own. */
const PACED = {
  onBeforeRender(this: Posed, renderer: object, scene: Scene, camera: Camera): void {
    deferredThree.guardBuffers?.(renderer)
    this[PART].renderer.updateRate?.drawnBy(camera, scene)
  },
}

/** What a skinned one does besides: it reads its palette, where three would read bones in the scene. */
const SKINNED = {
  applyBoneTransform<V extends Vector3 | Vector4>(this: Posed & SkinnedMesh, vertex: number, target: V): V {
    const { renderer } = this[PART]
    // Skinned on the CPU, its vertices are posed already.
    if (!this.isSkinnedMesh || !renderer.parts.includes(this[PART])) return target
    renderer.poseFully()
    return skinVertex(this, this[PART], vertex, target)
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
    [IS_BATCHED] = false

    // A copy is a plain three.js mesh, since it belongs to no character.
    override clone(recursive?: boolean): this {
      const { renderer } = (this as Mesh as Posed)[PART]
      const isSoft = renderer.softSkins.some(({ part }) => part.object === this)
      const copy = new (isSoft ? Mesh : Base)().copy(this, recursive) as SkinnedMesh
      if (isSoft) copy.geometry = this.geometry.clone()
      if (copy.skeleton) {
        copy.bindMode = AttachedBindMode
        copy.matrixAutoUpdate = copy.matrixWorldAutoUpdate = true
        // It is found to be a guest when three first measures it.
        Object.assign(copy, { boundingBox: null, boundingSphere: null })
      }
      return copy as Mesh as this
    }
  }
  Object.defineProperties(Posed.prototype, describe(...behaviours))
  return Posed as new () => Mesh as T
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
    for (const key of [...Object.keys(behaviour), 'bindMatrixInverse', PART, IS_BATCHED])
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
