import { clonePlacement, copyPlacement, type Placement } from './placement'

/** Says for how long no body has strayed by some distance or angle. Unlike speeds, that is not upset by a tremble. */
export class Stillness {
  seconds = 0
  readonly #distance: number
  readonly #angle: number
  readonly #places: readonly Placement[]
  /** Where the bodies were when one last strayed. */
  readonly #marks: readonly Placement[]

  constructor(places: readonly Placement[], distance: number, angle: number) {
    this.#places = places
    this.#distance = distance
    this.#angle = angle
    this.#marks = places.map(clonePlacement)
  }

  /** The places have moved on by a step. */
  advance({ delta }: { delta: number }): void {
    const places = this.#places
    const marks = this.#marks
    let hasStrayed = false
    for (let i = 0; i < places.length && !hasStrayed; i++) {
      hasStrayed =
        marks[i].position.distanceTo(places[i].position) > this.#distance ||
        marks[i].rotation.angleTo(places[i].rotation) > this.#angle
    }
    for (let i = 0; i < places.length && hasStrayed; i++) copyPlacement(marks[i], places[i])
    this.seconds = hasStrayed ? 0 : this.seconds + delta
  }
}
