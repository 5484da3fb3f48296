import { Box3, BufferGeometry, InstancedBufferGeometry, Sphere, type Matrix4 } from 'three'
import { SinewError } from '../../core/errors'
import { isExporting } from '../exporting'
import { posedGeometry } from './posed-copy'
import type { PosedShape } from './posed-shape'

/** GLTFExporter would write one unposed mesh. It lists a geometry's user data first. */
const REFUSES_EXPORT: ProxyHandler<object> = {
  ownKeys(data) {
    if (!isExporting()) return Reflect.ownKeys(data)
    const way = 'Export crowd.object.clone(), which is a plain copy of every instance as it stands'
    throw new SinewError('unsupported', `A crowd is posed as it is drawn, so it can't be exported. ${way}.`)
  },
}

/**
 * Shares a mesh's buffers. To what measures or copies it, such as a physics collider, it is every instance in its
 * current pose.
 */
export class CrowdGeometry extends InstancedBufferGeometry {
  /** Missing once its mesh is gone: it may outlive that, and must not hold on to the crowd. */
  #shape: PosedShape | undefined
  readonly #space: Matrix4

  /** `space` leads from the crowd's space to the mesh's. */
  constructor(shape: PosedShape, space: Matrix4) {
    super()
    Object.defineProperty(this, 'userData', {
      value: new Proxy({}, REFUSES_EXPORT),
      writable: true,
      enumerable: false,
    })
    this.#shape = shape
    this.#space = space
  }

  override computeBoundingBox(): void {
    this.boundingBox = this.#measure()
  }

  override computeBoundingSphere(): void {
    this.boundingSphere = this.#measure().getBoundingSphere(new Sphere())
  }

  override clone(): this {
    return (this.#shape ? posedGeometry(this.#shape, this.#space) : new BufferGeometry()) as this
  }

  override toJSON(): ReturnType<InstancedBufferGeometry['toJSON']> {
    return Object.assign(this.clone(), { uuid: this.uuid }).toJSON()
  }

  release(): void {
    this.#shape = undefined
  }

  #measure(): Box3 {
    return this.#shape?.exactBox(this.#space, new Box3()) ?? new Box3()
  }
}
