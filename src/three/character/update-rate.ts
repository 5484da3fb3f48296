import type { Camera, Scene, Vector3 } from 'three'
import { SinewError } from '../../core/errors'

/** However far away, something is posed at least once in this many frames. */
const LONGEST_INTERVAL = 8
let created = 0

/**
 * WebGPURenderer draws a shadow map through the same hooks as any other view, in the middle of the real pass.
 * The oldest releases of three use the second name.
 */
export const isShadowPass = ({ overrideMaterial }: Scene): boolean =>
  !!overrideMaterial &&
  ('isShadowPassMaterial' in overrideMaterial || 'isShadowNodeMaterial' in overrideMaterial)

/** Decides which frames something far from every camera sits out. */
export class UpdateRate {
  /** How far away it is still posed on every frame. */
  readonly distance: number
  /** The cameras that have drawn it since the last frame. */
  readonly #cameras: Camera[] = []
  #drawnBy = 0
  /** How many of them drew the frame before this one. */
  #watching = 0
  /** Each starts at another number, so that they take turns. */
  #frame = created++

  constructor(distance: number) {
    if (!(distance > 0))
      throw new SinewError(
        'invalid-value',
        `fullRateDistance is ${distance}. Give a number above 0, or Infinity.`,
      )
    this.distance = distance
  }

  drawnBy(camera: Camera, scene: Scene): void {
    if (!isShadowPass(scene)) this.watchedBy(camera)
  }

  watchedBy(camera: Camera): void {
    for (let i = 0; i < this.#drawnBy; i++) if (this.#cameras[i] === camera) return
    this.#cameras[this.#drawnBy++] = camera
  }

  /** Begins a frame. Returns whether anything could sit it out. */
  tick(): boolean {
    this.#frame++
    this.#watching = this.#drawnBy
    this.#drawnBy = 0
    return this.#watching > 0 && this.distance < Infinity
  }

  /** Whether what stands at a point in the world sits this frame out. `turn` staggers the instances of a crowd. */
  waits(point: Vector3, turn: number): boolean {
    let nearest = Infinity
    for (let i = 0; i < this.#watching; i++) {
      const { elements } = this.#cameras[i].matrixWorld
      const x = elements[12] - point.x
      const y = elements[13] - point.y
      const z = elements[14] - point.z
      nearest = Math.min(nearest, x * x + y * y + z * z)
    }
    const interval = Math.min(LONGEST_INTERVAL, Math.ceil(Math.sqrt(nearest) / this.distance)) | 0
    return interval > 1 && (this.#frame + turn) % interval !== 0
  }
}
