import type { RootStore } from '@react-three/fiber'
import { deferred } from '../../core/deferred'
import { Director } from '../../core/director'
import { warn } from '../../core/logger'
import { frameWatchers } from '../store'

/** Before the program's own `useFrame` callbacks, so that they read this frame's pose. */
const PRIORITY = -1
const LONGEST_TIMEOUT = 2 ** 31 - 1
const stages = /* @__PURE__ */ new WeakMap<RootStore, CanvasStage>()

/**
 * A canvas's world time and its one frame callback. All that Sinew assumes of fiber's scheduling is in this
 * file. It keeps its own time, because fiber zeroes its clock whenever `frameloop` changes.
 */
export class CanvasStage extends Director {
  readonly canvas: RootStore
  /** World time per real second, which the inspector changes. Unless it is 1, a demand canvas stays awake. */
  timeScale = 1
  #users = 0
  #unsubscribe: (() => void) | undefined = undefined
  #timer: ReturnType<typeof setTimeout> | undefined = undefined
  #asleep = false
  #inFrame = false
  /** How much of the next frame's delta has been counted already, or is not to be. */
  #counted = 0

  /** Portals have stores of their own, and share their canvas's stage. */
  static of(store: RootStore): CanvasStage {
    const canvas = store.getState().previousRoot
    if (canvas) return CanvasStage.of(canvas)
    if (!stages.has(store)) stages.set(store, new CanvasStage(store))
    return stages.get(store)!
  }

  private constructor(canvas: RootStore) {
    super()
    this.canvas = canvas
    // If it never arrives, the twin goes on posing, and other rigs' clips stay bound by name.
    if (!deferred.retarget)
      deferred.arrival ??= import('../../core/complete').then(
        ({ completeCore }) => completeCore(),
        (error) => warn(`Some code did not load: ${error}`),
      )
  }

  /** Keeps the frames coming. Returns what lets go. */
  retain(): () => void {
    if (this.#users++ === 0) {
      const onFrame = (_state: unknown, delta: number): void => this.#frame(delta)
      this.#unsubscribe = this.canvas
        .getState()
        .internal.subscribe({ current: onFrame }, PRIORITY, this.canvas)
      this.#counted = this.#sinceLastFrame()
      this.clock.onEdit = () => this.#wake()
    }
    return () => {
      if (--this.#users > 0) return
      this.#unsubscribe?.()
      clearTimeout(this.#timer)
      this.clock.onEdit = undefined
      this.#asleep = false
    }
  }

  #frame(delta: number): void {
    const time = this.clock.time + this.timeScale * Math.max(delta - this.#counted, Math.min(delta, 0))
    // A ref that changed while the canvas slept counts as changing now, and not when it fell asleep.
    if (this.#asleep) this.clock.time = time
    this.#counted = 0
    this.#inFrame = true
    let steady = 0
    try {
      steady = this.animate(time)
    } finally {
      this.#inFrame = false
      this.#schedule(this.timeScale === 1 ? steady : 0)
    }
    for (let i = 0; i < frameWatchers.length; i++) frameWatchers[i]()
  }

  #schedule(steady: number): void {
    const { frameloop, invalidate } = this.canvas.getState()
    if (this.#asleep) clearTimeout(this.#timer)
    this.#asleep = frameloop === 'demand' && steady > 0
    if (frameloop !== 'demand' || steady === Infinity) return
    if (steady === 0) invalidate()
    else this.#timer = setTimeout(() => invalidate(), Math.min(Math.ceil(steady * 1000), LONGEST_TIMEOUT))
  }

  /** A change is about to be made: it must happen at the time that it is now, and be drawn. */
  #wake(): void {
    if (this.#inFrame) return
    if (this.#asleep) {
      const slept = this.#sinceLastFrame()
      this.clock.time = this.clock.previous = this.clock.time + slept - this.#counted
      this.clock.pass++
      this.#counted = slept
      this.#asleep = false
      clearTimeout(this.#timer)
    }
    this.canvas.getState().invalidate()
  }

  /** Only a demand canvas goes long without a frame. */
  #sinceLastFrame(): number {
    const { frameloop, clock } = this.canvas.getState()
    return frameloop === 'demand' && clock.running ? (performance.now() - clock.oldTime) / 1000 : 0
  }
}
