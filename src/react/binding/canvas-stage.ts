import type { RootStore } from '@react-three/fiber'
import { deferred } from '../../core/deferred'
import { Director } from '../../core/director'
import { warn } from '../../core/logger'
import { deferredThree } from '../../three/deferred'
import { tellWatchers } from '../store'
import { askForNextFrame, frameLoop } from './frame-loop'

const LONGEST_TIMEOUT = 2 ** 31 - 1
const stages = /* @__PURE__ */ new WeakMap<RootStore, CanvasStage>()

/** A canvas's world time and its frames. It keeps its own time, because fiber's restarts whenever `frameloop` changes. */
export class CanvasStage extends Director {
  readonly canvas: RootStore
  /** World time per real second, which the inspector changes. Unless it is 1, a demand canvas stays awake. */
  timeScale = 1
  #users = 0
  readonly #subscribe: (isOn: boolean) => void
  readonly #lateSteps: (() => void)[] = []
  #timer: ReturnType<typeof setTimeout> | undefined = undefined
  #asleep = false
  #inFrame = false
  /** On a demand canvas: the real time, in milliseconds, that world time has been brought up to. */
  #countedUntil = 0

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
    this.#subscribe = frameLoop(canvas, (delta) => this.#frame(delta), this.#lateSteps)
    canvas.subscribe((now, before) => now.frameloop !== before.frameloop && this.#count())
    // If it never arrives, the twin goes on posing, and other rigs' clips stay bound by name.
    if (deferredThree.intersect) return
    const arrival = import('../../three/complete').then(
      ({ completeThree }) => completeThree(),
      (error) => {
        deferred.arrival = undefined
        warn(`Some code did not load: ${error}`)
      },
    )
    if (!deferred.retarget) deferred.arrival ??= arrival
  }

  /** World time now. While a demand canvas sleeps, that is later than its last frame. */
  get now(): number {
    const isAsleep = this.#asleep && this.canvas.getState().frameloop === 'demand'
    return this.time + (isAsleep ? (performance.now() - this.#countedUntil) / 1000 : 0)
  }

  /** Keeps the frames coming. Returns what lets go. */
  retain(): () => void {
    if (this.#users++ === 0) {
      this.#subscribe(true)
      this.#count()
      this.clock.onEdit = () => this.#wake()
    }
    return () => {
      if (--this.#users > 0) return
      this.#subscribe(false)
      clearTimeout(this.#timer)
      this.clock.onEdit = undefined
      this.#asleep = false
    }
  }

  /** Runs `step` in each frame, after the `useFrame` callbacks that there are now. Returns what stops that. */
  addLateStep(step: () => void): () => void {
    const steps = this.#lateSteps
    steps.push(step)
    this.#subscribe(this.#users > 0)
    return () => void steps.splice(steps.indexOf(step), 1)
  }

  #frame(delta: number): void {
    // Fiber's delta may or may not hold the time that a demand canvas slept, and a change may have counted some.
    if (this.canvas.getState().frameloop === 'demand') delta = this.#count()
    const time = this.clock.time + this.timeScale * delta
    // A ref that changed while the canvas slept counts as changing now, and not when it fell asleep.
    if (this.#asleep) this.clock.time = time
    this.#inFrame = true
    let steady = 0
    try {
      steady = this.animate(time)
    } finally {
      this.#inFrame = false
      this.#schedule(this.timeScale === 1 ? steady : 0)
    }
    tellWatchers()
  }

  #schedule(steady: number): void {
    const { frameloop, invalidate } = this.canvas.getState()
    if (this.#asleep) clearTimeout(this.#timer)
    this.#asleep = frameloop === 'demand' && steady > 0
    if (frameloop !== 'demand' || steady === Infinity) return
    if (steady === 0) askForNextFrame(this.canvas)
    else this.#timer = setTimeout(() => invalidate(), Math.min(Math.ceil(steady * 1000), LONGEST_TIMEOUT))
  }

  /** A change is about to be made: it must happen at the time that it is now, and be drawn. */
  #wake(): void {
    if (this.#inFrame) return
    if (this.#asleep) {
      this.clock.time = this.clock.previous = this.now
      this.clock.pass++
      this.#count()
      this.#asleep = false
      clearTimeout(this.#timer)
    }
    this.canvas.getState().invalidate()
  }

  /** The real seconds since this was last called. */
  #count(): number {
    const before = this.#countedUntil
    this.#countedUntil = performance.now()
    return (this.#countedUntil - before) / 1000
  }
}
