import { Box3, Matrix4, Vector3 } from 'three'
import { heap } from '../../kernel/heap'
import { IDENTITY } from '../../kernel/layout'
import { Deformer } from '../meshes/deformer'
import { extentsOf } from '../meshes/extents'
import type { Instances } from './instances'
import type { Submesh } from './submesh'

const place = /* @__PURE__ */ new Matrix4()
const matrix = /* @__PURE__ */ new Matrix4()
const factor = /* @__PURE__ */ new Matrix4()
const box = /* @__PURE__ */ new Box3()
const point = /* @__PURE__ */ new Vector3()

/**
 * One mesh of every instance as it is posed now, for what measures or copies it. Each reader takes `space`, the
 * matrix that leads from the crowd's space to the one that it answers in.
 */
export class PosedShape {
  readonly submesh: Submesh
  readonly instances: Instances

  constructor(instances: Instances, submesh: Submesh) {
    this.instances = instances
    this.submesh = submesh
  }

  /** Evaluates each instance that has the mesh. `visit` gets the matrix from its model space to `space`. */
  forEach(space: Matrix4, visit: (place: Matrix4, instance: number) => void): void {
    const { instances } = this
    const { skeleton } = instances
    if (!skeleton.disposed) skeleton.refresh()
    for (let i = 0; i < instances.count && !skeleton.disposed; i++) {
      if (!this.submesh.isChosenBy(i)) continue
      skeleton.evaluate(skeleton.momentOf(i))
      skeleton.solveForReading()
      visit(place.fromArray(instances.attributes.matrices.array, i * 16).premultiply(space), i)
    }
  }

  /** Writes the vertices of the instance that is being visited. Returns the matrix that they still need. */
  deform(place: Matrix4, positions: Float32Array, kind?: 'normal' | 'tangent', out?: Float32Array): Matrix4 {
    const { geometry, palette, skin, source } = this.submesh
    const { workspace, renderer } = this.instances.skeleton
    if (palette) renderer.poseFully()
    const deformer = Deformer.for(workspace, geometry, palette ? skin.joints.length : 0, this)
    deformer.run(palette?.address ?? IDENTITY, source.morphTargetInfluences, positions, kind, out)
    return palette ? place : this.#jointMatrix(0).premultiply(place)
  }

  /** A box round each joint's vertices, which takes no skinning. */
  roughBox(space: Matrix4, out: Box3): Box3 {
    const { geometry, isSkinned, skin, source } = this.submesh
    const { boxes, morphReach } = extentsOf(geometry, isSkinned)
    out.makeEmpty()
    this.forEach(space, (place) => {
      const weights = source.morphTargetInfluences ?? []
      const margin = morphReach.reduce((sum, reach, i) => sum + reach * Math.abs(weights[i] ?? 0), 0)
      for (const [joint, each] of boxes) {
        if (joint >= skin.joints.length) continue
        out.union(
          box.copy(each).expandByScalar(margin).applyMatrix4(this.#jointMatrix(joint).premultiply(place)),
        )
      }
    })
    return out
  }

  /** The smallest box round every vertex. */
  exactBox(space: Matrix4, out: Box3): Box3 {
    const positions = new Float32Array(this.submesh.geometry.getAttribute('position').count * 3)
    out.makeEmpty()
    this.forEach(space, (place) => {
      const toSpace = this.deform(place, positions)
      for (let at = 0; at < positions.length; at += 3)
        out.expandByPoint(point.fromArray(positions, at).applyMatrix4(toSpace))
    })
    return out
  }

  dispose(): void {
    this.instances.skeleton.workspace.leave(this)
  }

  #jointMatrix(joint: number): Matrix4 {
    const { joints, inverseBinds } = this.submesh.skin
    const { workspace } = this.instances.skeleton
    matrix.fromArray(heap.f32, joints[joint] < 0 ? IDENTITY : workspace.modelOf(joints[joint]))
    return matrix.multiply(factor.fromArray(inverseBinds, joint * 16))
  }
}
