import type { Vector3 } from 'three'

/** Watches a point of a foot from frame to frame, knowing nothing but where it is and how high above the ground. */
export class Footprints {
  /** The furthest that it has got from where it touched down, while it stayed down. */
  slide = 0
  /** How far it has gone below the ground. */
  sink = 0
  /** The longest move in a frame. */
  stride = 0
  /** How often it has touched down, and how many frames it has been down in. */
  count = 0
  framesDown = 0
  readonly #touching: number
  #print: Vector3 | undefined
  #last: Vector3 | undefined

  /** It is down while it is no higher than `touching`. */
  constructor(touching: number) {
    this.#touching = touching
  }

  note(place: Vector3, height: number): void {
    this.sink = Math.max(this.sink, -height)
    this.stride = Math.max(this.stride, place.distanceTo(this.#last ?? place))
    this.#last = place
    if (height > this.#touching) return void (this.#print = undefined)
    if (!this.#print) this.count++
    this.#print ??= place
    this.framesDown++
    this.slide = Math.max(this.slide, Math.hypot(place.x - this.#print.x, place.z - this.#print.z))
  }
}
