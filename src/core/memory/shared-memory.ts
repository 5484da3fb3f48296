import { Block } from './block'

/** Gives the address of `size` zeroed words of the kernel's memory. */
export type Claim = (size: number) => number

interface Entry {
  key: unknown
  value: unknown
  blocks: Block[]
  users: number
}

/** Things in the kernel's memory that are made once for all who need them, and freed when the last one leaves. */
export class SharedMemory {
  readonly #entries = new Map<unknown, Entry>()
  readonly #uses = new Map<object, Entry[]>()

  /** What `make` made for this key. It lasts until `user`, and every other, leaves. */
  share<T>(key: unknown, make: (claim: Claim) => T, user: object = this): T {
    const entry = this.#entries.get(key) ?? makeEntry(key, make)
    const uses = this.#uses.get(user) ?? []
    if (!uses.includes(entry)) {
      if (entry.users++ === 0) this.#entries.set(key, entry)
      this.#uses.set(user, [...uses, entry])
    }
    return entry.value as T
  }

  leave(user: object): void {
    for (const entry of this.#uses.get(user) ?? []) {
      if (--entry.users > 0) continue
      this.#entries.delete(entry.key)
      for (const block of entry.blocks) block.free()
    }
    this.#uses.delete(user)
  }

  protected free(): void {
    for (const user of this.#uses.keys()) this.leave(user)
  }
}

function makeEntry(key: unknown, make: (claim: Claim) => unknown): Entry {
  const blocks: Block[] = []
  try {
    return { key, value: make((size) => blocks[blocks.push(new Block(size)) - 1].address), blocks, users: 0 }
  } catch (error) {
    for (const block of blocks) block.free()
    throw error
  }
}
