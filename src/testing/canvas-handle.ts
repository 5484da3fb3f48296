import { advance, type RootStore } from '@react-three/fiber'

/** Steps a test canvas. Fiber takes a timestamp and counts from the last one, so this keeps track of that. */
export class CanvasHandle {
  /** There once the canvas has begun to render its content. */
  store: RootStore | undefined = undefined
  #timestamp = 0

  connect(store: RootStore): void {
    if (store === this.store) return
    this.store = store
    store.subscribe((now, before) => now.frameloop !== before.frameloop && (this.#timestamp = 0))
  }

  /** Hears of each frame, since the test may also call fiber's `advance` itself. */
  count(delta: number): void {
    this.#timestamp += delta
  }

  step(seconds: number): void {
    const timestamp = this.#timestamp + seconds
    try {
      advance(timestamp, false, this.store!.getState())
    } finally {
      this.#timestamp = timestamp
    }
  }
}
