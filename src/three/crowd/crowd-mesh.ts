import { Box3, Matrix4, Mesh, Object3D } from 'three'
import type { BufferGeometry, Intersection, JSONMeta, Raycaster, Vector3 } from 'three'
import { CrowdDraw } from './crowd-draw'
import { CrowdGeometry } from './crowd-geometry'
import type { Instances } from './instances'
import { pick } from './pick'
import { posedMaterial } from './posed-copy'
import { PosedShape } from './posed-shape'
import type { Submesh } from './submesh'

const matrix = /* @__PURE__ */ new Matrix4()

/** One mesh of every instance, to be measured, picked and copied as well as drawn. */
export class CrowdMesh extends CrowdDraw<CrowdGeometry> {
  /** The geometry that it was made from. */
  readonly shape: BufferGeometry
  readonly #posed: PosedShape
  /** Leads from the crowd's space to its own, and back. */
  readonly #flip: Matrix4
  readonly #box = new Box3()

  constructor(submesh: Submesh, instances: Instances) {
    const { source } = submesh
    const posed = new PosedShape(instances, submesh)
    const flip = new Matrix4().makeScale(submesh.isMirroredOn(instances.skeleton.rig) ? -1 : 1, 1, 1)
    super(submesh, instances, new CrowdGeometry(posed, flip), source)
    this.#posed = posed
    this.#flip = flip
    this.shape = submesh.geometry
    this.name = source.name
    this.layers.mask = source.layers.mask
  }

  /** Around every instance, in its current pose. */
  get boundingBox(): Box3 {
    return this.#posed.roughBox(this.#flip, this.#box)
  }

  /**
   * A precise `Box3` asks for as many vertices as one instance has, in order, so they can't all be given. It is
   * given the two corners of the box that they would have made.
   */
  override getVertexPosition(index: number, target: Vector3): Vector3 {
    const box = this.#box
    if (index === 0) this.#posed.exactBox(matrix.multiplyMatrices(this.matrixWorld, this.#flip), box)
    if (box.isEmpty()) return target.set(0, 0, 0)
    return target.copy(index === 0 ? box.min : box.max).applyMatrix4(matrix.copy(this.matrixWorld).invert())
  }

  override raycast(raycaster: Raycaster, hits: Intersection[]): void {
    const { host, isSkinned } = this.submesh
    // A second skin on a part, such as an outline, leaves the hits to that part, as does all that hangs on an outfit.
    if (host && (isSkinned || host.node < 0)) return
    if (!this.instances.skeleton.disposed) pick(this.instances, this, raycaster, hits)
  }

  /** A copy is one plain mesh of every instance as it stands, since it belongs to no crowd. */
  override clone(recursive?: boolean): this {
    const copy = new Mesh(this.geometry.clone(), posedMaterial(this.#posed))
    return Object3D.prototype.copy.call(copy, this, recursive) as this
  }

  override toJSON(meta?: JSONMeta): ReturnType<Mesh['toJSON']> {
    return Object.assign(this.clone(), { uuid: this.uuid }).toJSON(meta)
  }

  override free(): void {
    super.free()
    this.geometry.release()
    this.#posed.dispose()
  }
}
