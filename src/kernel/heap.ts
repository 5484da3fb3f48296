import { IDENTITY, RESERVED, TINY } from './layout'

const PAGE_BYTES = 65_536
const FIRST_PAGES = 16
/** Addresses stay below 2 GiB, so that they are small integers in every engine. */
const MOST_PAGES = 32_767

interface Gap {
  address: number
  size: number
}

/**
 * The kernel's memory, shared by every stage. Growing it replaces the views, so keep addresses, and read
 * `heap.f32` again after anything that may allocate.
 */
class Heap {
  f32 = new Float32Array(0)
  i32 = new Int32Array(0)
  /** Missing where there is no WebAssembly. */
  memory: WebAssembly.Memory | undefined
  wordsInUse = 0
  #top = RESERVED
  /** In order of address, and never touching each other or the top. */
  readonly #gaps: Gap[] = []

  /** Makes the memory, if this is its first use. */
  open(): void {
    if (this.f32.length) return
    if (typeof WebAssembly === 'object') this.memory ??= new WebAssembly.Memory({ initial: 0 })
    this.#grow(FIRST_PAGES)
    for (let i = 0; i < 16; i += 5) this.f32[IDENTITY + i] = 1
    this.f32[TINY] = 1e-18
  }

  /** The address of `size` zeroed words, a multiple of 4; or -1 if the memory can't hold them. */
  claim(size: number): number {
    this.open()
    const index = this.#gaps.findIndex((gap) => gap.size >= size)
    const gap: Gap | undefined = this.#gaps[index]
    const address = gap?.address ?? this.#top
    if (gap) {
      gap.address += size
      gap.size -= size
      if (gap.size === 0) this.#gaps.splice(index, 1)
    } else {
      const pages = Math.ceil(((address + size) * 4) / PAGE_BYTES)
      // Growing by half again keeps it rare, since every view has to be renewed.
      const roomy = Math.min(MOST_PAGES, Math.ceil(pages * 1.5))
      const fits = address + size <= this.f32.length
      if (pages > MOST_PAGES || !(fits || this.#grow(roomy) || this.#grow(pages))) return -1
      this.#top += size
    }
    this.wordsInUse += size
    this.f32.fill(0, address, address + size)
    return address
  }

  release(address: number, size: number): void {
    const gaps = this.#gaps
    this.wordsInUse -= size
    let index = 0
    for (let end = gaps.length; index < end;) {
      const middle = (index + end) >> 1
      if (gaps[middle].address < address) index = middle + 1
      else end = middle
    }
    if (gaps[index]?.address === address + size) size += gaps.splice(index, 1)[0].size
    if (index > 0 && gaps[index - 1].address + gaps[index - 1].size === address) {
      const [before] = gaps.splice(--index, 1)
      address = before.address
      size += before.size
    }
    if (address + size === this.#top) this.#top = address
    else gaps.splice(index, 0, { address, size })
  }

  /** Returns false, having changed nothing, if the host refuses. */
  #grow(pages: number): boolean {
    const before = this.i32
    try {
      this.memory?.grow(pages - before.byteLength / PAGE_BYTES)
      this.i32 = new Int32Array(this.memory?.buffer ?? new ArrayBuffer(pages * PAGE_BYTES))
    } catch {
      return false
    }
    this.f32 = new Float32Array(this.i32.buffer)
    if (!this.memory) this.i32.set(before)
    return true
  }
}

export const heap = /* @__PURE__ */ new Heap()
