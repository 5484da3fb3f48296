import type { CanvasStage } from './canvas-stage'

/**
 * Stands for a character or crowd during render, when nothing may be allocated. Children's effects run
 * before their parent's, so whichever effect needs the real thing first makes it, and the last frees it.
 */
export class Host<T> {
  readonly #stage: CanvasStage
  readonly #make: () => [value: T, free: () => void]
  #live: [value: T, free: () => void] | undefined = undefined
  #users = 0

  constructor(stage: CanvasStage, make: () => [value: T, free: () => void]) {
    this.#stage = stage
    this.#make = make
  }

  /** The real thing, while any effect holds it. */
  get current(): T | undefined {
    return this.#live?.[0]
  }

  /** Runs an effect on the real thing, and returns the effect's clean-up. */
  use(effect?: (value: T) => (() => void) | void): () => void {
    const [value] = (this.#live ??= this.#make())
    const releaseStage = this.#stage.retain()
    const release = (): void => {
      releaseStage()
      // StrictMode takes every effect down and puts it up again at once; refs must stay good through that.
      if (--this.#users === 0) queueMicrotask(() => this.#closeIfUnused())
    }
    this.#users++
    try {
      const cleanUp = effect?.(value)
      return () => {
        cleanUp?.()
        release()
      }
    } catch (error) {
      release()
      throw error
    }
  }

  #closeIfUnused(): void {
    if (this.#users > 0 || !this.#live) return
    const [, free] = this.#live
    this.#live = undefined
    free()
  }
}
