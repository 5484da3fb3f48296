import { Matrix4, Object3D, Quaternion, Vector3 } from 'three'

const rigid = /* @__PURE__ */ new Matrix4()
const position = /* @__PURE__ */ new Vector3()
const rotation = /* @__PURE__ */ new Quaternion()
const scale = /* @__PURE__ */ new Vector3()

/** Goes under a bone's node, and cancels the scale and shear of that bone's model-space matrix. */
export class UnscaledNode extends Object3D {
  readonly #bone: Matrix4

  /** `bone` is read on each update. */
  constructor(bone: Matrix4) {
    super()
    this.#bone = bone
  }

  /** A copy is a plain node, fixed as this is now. */
  override clone(recursive?: boolean): this {
    return Object.assign(new Object3D().copy(this, recursive), { matrixAutoUpdate: false }) as this
  }

  override updateMatrix(): void {
    const bone = this.#bone
    this.matrixWorldNeedsUpdate = true
    // A bone that is scaled to nothing has no direction, and takes what it carries with it.
    if (bone.determinant() === 0) return void this.matrix.identity()
    bone.decompose(position, rotation, scale)
    rigid.compose(position, rotation.normalize(), scale.setScalar(1))
    this.matrix.copy(bone).invert().multiply(rigid)
  }
}
