import { DataTexture, FloatType, RGBAFormat } from 'three'
import { Block } from '../../core/memory/block'
import { hasUpdateRanges } from '../three-versions'
import { isWebGLRenderer, type AnyRenderer } from './renderers'

const LEAST_SHIFT = 4

/** A run of texels in the kernel's memory, folded into a square float texture. It is a shader uniform as it is. */
export class FloatTexture {
  value = new DataTexture(new Float32Array(4), 1, 1, RGBAFormat, FloatType)
  address = 0
  width = 0
  #block: Block | undefined = undefined
  /** The width is 2 to this power. */
  #shift = 0
  #touched = new Uint8Array(0)
  #isTouched = false
  /** One for each row, made once, since three takes ranges as objects. */
  #ranges: { start: number; count: number }[] = []

  /** It takes none of the kernel's memory until room is reserved. */
  constructor() {
    this.value.needsUpdate = true
  }

  /** How many texels it has room for. */
  get room(): number {
    return (this.#block?.size ?? 0) / 4
  }

  /** Makes room. If it has to grow, what it held is lost. */
  reserve(texels: number): void {
    reserveAll([this, texels])
  }

  /** Makes room, and keeps what it holds. */
  grow(texels: number): void {
    if (texels <= this.room) return
    const kept = this.#block?.floats.slice() ?? []
    try {
      this.reserve(texels)
    } finally {
      this.#block?.floats.set(kept)
    }
  }

  /** Takes new memory, having been disposed of. */
  allocate(texels: number): void {
    const wanted = Math.max(1, texels)
    const shift = Math.max(LEAST_SHIFT, Math.ceil(Math.log2(wanted) / 2))
    const width = 2 ** shift
    const height = Math.ceil(wanted / width)
    const block = new Block(width * height * 4)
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
    if (hasUpdateRanges(this.value)) this.#listRows(renderer)
    if (!this.#isTouched) return false
    this.#touched.fill(0)
    this.#isTouched = false
    this.value.needsUpdate = true
    return true
  }

  dispose(): void {
    this.value.dispose()
    this.#block?.free()
    this.#block = undefined
  }

  /** Limits the next upload to the rows that changed, if that will do. */
  #listRows(renderer: AnyRenderer): void {
    const { value: texture } = this
    // Rows are enough only for a renderer that holds the last version: not a second one, nor after a lost context.
    const isCurrent =
      isWebGLRenderer(renderer) &&
      (renderer.properties.get(texture) as { __version?: number }).__version === texture.version
    if (!isCurrent) return texture.clearUpdateRanges()
    if (!this.#isTouched) return
    const touched = this.#touched
    for (let row = 0; row < touched.length; row++)
      if (touched[row]) texture.updateRanges.push(this.#ranges[row])
    // One call for the whole is cheaper than one for nearly every row.
    if (texture.updateRanges.length > touched.length * 0.75) texture.clearUpdateRanges()
  }
}

/**
 * Makes room in some textures, and returns whether they have lost what they held. They all give their memory back
 * first, so that a crowd that grows leaves no gaps behind. If there is no room, they keep the sizes that they had.
 */
export function reserveAll(...needs: [texture: FloatTexture, texels: number][]): boolean {
  if (needs.every(([texture, texels]) => texels <= texture.room)) return false
  const before = needs.map(([{ room }]) => room)
  let refusal: unknown
  // Growing by half again keeps it rare.
  for (const growth of [1.5, 1, 0]) {
    for (const [texture] of needs) texture.dispose()
    try {
      needs.forEach(([texture, texels], i) =>
        texture.allocate(growth > 0 && texels > before[i] ? Math.max(texels, before[i] * growth) : before[i]),
      )
      if (growth > 0) return true
    } catch (error) {
      refusal ??= error
    }
  }
  throw refusal
}
