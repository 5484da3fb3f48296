import { heap } from '../../kernel/heap'
import { bake, type Reel } from './bake'
import { Instances } from './instances'
import { GLIDE } from './time/glides'
import { ANCHOR, PLAYHEAD, SHIFT, SPEED } from './time/playheads'

/** The most clips that the shader mixes for one instance. */
const MOST_SLOTS = 4
/** Past this many changed instances, it reads them all. */
const MOST_PENDING = 4096

/**
 * Leaves the sampling to the vertex shader. A frame writes two texels for each controller:
 * (elapsed, offset, influence, clock time) and (first frame, steps, duration, loop). An instance has two for each
 * slot, written only when it changes: (controller, origin, speed, weight) and a glide.
 */
export class SampledInstances extends Instances {
  #reels: Reel[] = []
  /** Whether each controller had any influence when the slots were last filled. */
  #audible: boolean[] = []
  #scores = new Float64Array(0)
  readonly #pending = new Int32Array(MOST_PENDING)
  #pendingCount = Infinity

  get drawn(): number {
    return this.count
  }

  reserve(count: number): void {
    this.lookup.reserve(count * this.slots * 2)
    this.placements.reserve(count)
  }

  advance(): void {
    if (this.actor.schedule.capture()) this.markChanged()
    this.#follow()
    const { clocks } = this
    const { f32 } = heap
    for (let r = 0, at = clocks.address; r < this.#reels.length; r++, at += 8) {
      const { playheads, first, steps } = this.#reels[r]
      const { clock, duration, loop } = playheads.controller
      f32[at] = playheads.elapsed
      f32[at + 1] = playheads.offset
      f32[at + 2] = playheads.influence
      f32[at + 3] = clock.time
      f32[at + 4] = first
      f32[at + 5] = steps
      f32[at + 6] = duration
      f32[at + 7] = loop === 'pingpong' ? 2 : loop ? 1 : 0
      clocks.touch(r * 2, 2)
      // With more clips than slots, a clip that comes in needs the place of one that has gone.
      if (this.#audible[r] !== playheads.influence > 0 && this.#reels.length > MOST_SLOTS) this.markChanged()
      this.#audible[r] = playheads.influence > 0
    }
    this.#takeChanges()
  }

  markChanged(instance?: number): void {
    if (instance === undefined || this.#pendingCount >= MOST_PENDING) this.#pendingCount = Infinity
    else this.#pending[this.#pendingCount++] = instance
  }

  show(): boolean {
    if (this.#follow()) this.advance()
    this.#takeChanges()
    return this.count > 0
  }

  #follow(): boolean {
    if (!this.wasRestructured()) return false
    this.#reels = bake(this.actor, this.layout, this.records)
    this.#scores = new Float64Array(this.#reels.length)
    this.slots = Math.min(MOST_SLOTS, this.#reels.length)
    this.clocks.reserve(this.#reels.length * 2)
    this.reserve(this.count)
    this.markChanged()
    return true
  }

  #takeChanges(): void {
    if (this.#pendingCount === Infinity) this.#read(0, this.count)
    else for (let i = 0; i < this.#pendingCount; i++) this.#read(this.#pending[i], this.#pending[i] + 1)
    this.#pendingCount = 0
  }

  #read(from: number, to: number): void {
    const { slots } = this
    this.actor.schedule.read(from, to)
    this.placements.read(from, to)
    for (let i = from; i < to; i++) {
      this.#score(i)
      for (let slot = 0; slot < slots; slot++) this.#fill(i, this.lookup.address + (i * slots + slot) * 8)
    }
    if (to > from && slots > 0) this.lookup.touch(from * slots * 2, (to - from) * slots * 2)
  }

  /** Ranks the controllers by the most weight that the instance has for them from now on. */
  #score(instance: number): void {
    for (let r = 0; r < this.#reels.length; r++) {
      const { weights, gates } = this.#reels[r].playheads
      let score = this.#audible[r] ? 1 : 1e-6
      for (let g = 0; g < 2; g++) {
        const glides = g === 0 ? weights.glides : gates
        glides?.select(instance)
        if (glides) score *= Math.max(glides.value, glides.numbers[instance * GLIDE + 1])
      }
      this.#scores[r] = score
    }
  }

  /** Gives a slot to the best controller that has none yet. */
  #fill(instance: number, at: number): void {
    const scores = this.#scores
    const { f32 } = heap
    let best = 0
    for (let r = 1; r < scores.length; r++) if (scores[r] > scores[best]) best = r
    scores[best] = -1
    const { numbers, gates, weights } = this.#reels[best].playheads
    const glides = gates ?? weights.glides
    f32[at] = best
    f32[at + 1] = numbers[instance * PLAYHEAD + ANCHOR] + numbers[instance * PLAYHEAD + SHIFT]
    f32[at + 2] = numbers[instance * PLAYHEAD + SPEED]
    f32[at + 3] = gates && weights.glides ? weights.glides.numbers[instance * GLIDE + 1] : 1
    for (let c = 0; c < GLIDE; c++)
      f32[at + 4 + c] = glides ? glides.numbers[instance * GLIDE + c] : c < 2 ? 1 : 0
  }
}
