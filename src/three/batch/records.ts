import { remember } from '../../core/remember'
import { heap } from '../../kernel/heap'
import { FloatTexture } from '../instancing/float-texture'

/** What still fits the 2,048-pixel square that every device has, after growing by half. */
export const MOST_TEXELS = Math.floor((2048 * 2048) / 1.5)
/** Where an identity matrix lies, as the one joint of a mesh that has no skin. */
export const UNSKINNED = 0
const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]

/** A batch's one texture, shared out among its characters' palettes and its instances. */
export class Records {
  readonly texture = new FloatTexture()
  /** Stretches that were given back, by their length. */
  readonly #free = new Map<number, number[]>()
  #end = 0
  #claims = 0
  readonly #onMove: () => void

  constructor(onMove: () => void) {
    this.#onMove = onMove
  }

  /**
   * Returns the first of some texels, or -1 if the texture is as large as it may be. Room for `together` such claims
   * is set aside at once, so that what one pass reads lies side by side.
   */
  claim(texels: number, together = 1): number {
    const free = this.#freeOf(texels)
    if (free.length === 0) {
      const room = MOST_TEXELS - this.#next
      const count = texels * together <= room ? together : Math.max(1, Math.floor(room / texels))
      const first = this.#append(texels * count)
      if (first < 0) return -1
      for (let i = count - 1; i >= 0; i--) free.push(first + i * texels)
    }
    this.#claims++
    return free.pop()!
  }

  release(at: number, texels: number): void {
    this.#freeOf(texels).push(at)
    if (--this.#claims > 0) return
    // So a batch whose characters are gone holds no memory, whether or not it is disposed of.
    this.texture.dispose()
    this.#free.clear()
    this.#end = 0
  }

  /** Where the next stretch begins. */
  get #next(): number {
    return Math.max(this.#end, IDENTITY.length / 4)
  }

  #freeOf(texels: number): number[] {
    return remember(this.#free, texels, () => [])
  }

  #append(texels: number): number {
    const { address } = this.texture
    const at = this.#next
    if (at + texels > MOST_TEXELS) return -1
    try {
      this.texture.grow(at + texels)
    } finally {
      if (this.texture.address !== address) this.#onMove()
    }
    if (this.#end === 0) heap.f32.set(IDENTITY, this.texture.address + UNSKINNED)
    this.#end = at + texels
    return at
  }
}
