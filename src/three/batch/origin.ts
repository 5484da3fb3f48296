import { Vector3, type Camera, type Object3D } from 'three'

/** How far the origin may lag behind what it follows. To move it has every place uploaded again. */
const MOST_DISTANCE = 1000

const position = /* @__PURE__ */ new Vector3()

/**
 * The point in the world that a batch's 32-bit places are measured from. It stays near a perspective camera, so that a
 * place's error grows only as the character shrinks. Until one has drawn the batch, it stays near a character.
 */
export class Origin {
  readonly point = new Vector3()
  #camera: Camera | undefined = undefined
  /** The last update in which each camera drew the batch. */
  readonly #drewIn = new WeakMap<Camera, number>()
  #update = 0
  #isSettled = false

  begin(): void {
    this.#update++
    this.#isSettled = false
    const camera = this.#camera
    if (!camera) return
    // three updates a camera after the scene, too late for a cut. An XR camera's matrices are the renderer's to set.
    if (!('viewport' in camera || 'isArrayCamera' in camera)) camera.updateWorldMatrix(true, false)
    this.#moveNear(position.setFromMatrixPosition(camera.matrixWorld))
  }

  /** Call it with each character, before it is written. The first visible one counts, since pools park theirs far off. */
  stayNear(root: Object3D): void {
    if (!this.#isSettled && root.visible) this.#moveNear(position.setFromMatrixPosition(root.matrixWorld))
  }

  /** A camera's picture shows some of the batch. Returns whether it should be drawn again, from a nearer origin. */
  drawnBy(camera: Camera): boolean {
    const last = this.#drewIn.get(camera) ?? -1
    if (last === this.#update || !('isPerspectiveCamera' in camera)) return false
    const followed = this.#camera
    // Cameras may take turns, so one takes over only when it has drawn twice and the other not at all.
    if (!followed || last > this.#drewIn.get(followed)!) this.#camera = camera
    this.#drewIn.set(camera, this.#update)
    return !followed && this.#isFarFrom(position.setFromMatrixPosition(camera.matrixWorld))
  }

  forget(): void {
    this.#camera = undefined
  }

  #isFarFrom(point: Vector3): boolean {
    const squared = this.point.distanceToSquared(point)
    return squared > MOST_DISTANCE ** 2 && squared < Infinity
  }

  #moveNear(point: Vector3): void {
    this.#isSettled = true
    if (this.#isFarFrom(point)) this.point.copy(point)
  }
}
