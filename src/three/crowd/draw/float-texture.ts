import { DataTexture, FloatType, RGBAFormat } from 'three'
import { Block } from '../../../core/posing/block'
import { heap } from '../../../kernel/heap'
import { isWebGLRenderer, type AnyRenderer } from './renderers'

const LEAST_SHIFT = 4

/** A run of texels in the kernel's memory, folded into a square float texture. It is a shader uniform as it is. */
export class FloatTexture {
  value = new DataTexture()
  address = 0
  width = 0
  #block: Block | undefined = undefined
  /** The width is 2 to this power. */
  #shift = 0
  #touched = new Uint8Array(0)
  #isTouched = false
  /** One for each row, made once, since three takes ranges as objects. */
  #ranges: { start: number; count: number }[] = []

  constructor(texels = 1) {
    this.reserve(texels)
  }

  /** Makes room, and keeps what it holds. It grows by at least half, so that growing is rare. */
  reserve(texels: number): void {
    const before = this.#block
    const held = (before?.size ?? 0) / 4
    if (before && texels <= held) return
    const wanted = Math.max(1, texels, held * 1.5)
    const shift = Math.max(LEAST_SHIFT, Math.ceil(Math.log2(wanted) / 2))
    const width = 2 ** shift
    const height = Math.ceil(wanted / width)
    const block = new Block(width * height * 4)
    if (before) heap.f32.copyWithin(block.address, before.address, before.address + before.size)
    this.dispose()
    this.#block = block
    this.#shift = shift
    this.address = block.address
    this.width = width
    this.#touched = new Uint8Array(height)
    this.#ranges = Array.from({ length: height }, (_, row) => ({ start: row * width * 4, count: width * 4 }))
    this.value = new DataTexture(null, width, height, RGBAFormat, FloatType)
    // The kernel's memory may grow, which replaces every view of it.
    Object.defineProperty(this.value.image, 'data', { get: () => block.floats })
    this.value.needsUpdate = true
  }

  /** Marks some texels as changed. */
  touch(first: number, count: number): void {
    const last = (first + count - 1) >> this.#shift
    for (let row = first >> this.#shift; row <= last; row++) this.#touched[row] = 1
    this.#isTouched = true
  }

  /** Has a renderer upload what changed, when it next uses the texture. Returns whether anything did. */
  flush(renderer: AnyRenderer): boolean {
    const { value: texture } = this
    // Rows are enough only for a renderer that holds the last version: not a second one, nor after a lost context.
    const isCurrent =
      isWebGLRenderer(renderer) &&
      (renderer.properties.get(texture) as { __version?: number }).__version === texture.version
    if (!isCurrent) texture.clearUpdateRanges()
    if (!this.#isTouched) return false
    const touched = this.#touched
    for (let row = 0; isCurrent && row < touched.length; row++)
      if (touched[row]) texture.updateRanges.push(this.#ranges[row])
    // One call for the whole is cheaper than one for nearly every row.
    if (texture.updateRanges.length > touched.length * 0.75) texture.clearUpdateRanges()
    touched.fill(0)
    this.#isTouched = false
    texture.needsUpdate = true
    return true
  }

  dispose(): void {
    this.value.dispose()
    this.#block?.free()
    this.#block = undefined
  }
}
