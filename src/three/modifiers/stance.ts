import type { Clip } from '../../core/clip'
import { endOfSamples } from '../../core/frame/blend-layers'
import { CLIP_TIME, INFLUENCE, LAYER_WEIGHT, SAMPLE, SAMPLES, TRACK } from '../../core/frame/row'
import { cells } from '../../core/memory/cells'
import type { Skeleton } from '../../core/skeleton'
import { heap } from '../../kernel/heap'
import { findContacts, type Contacts } from './contacts'
import type { Sole } from './sole'

/** The shares of a blend that must swing a foot for it to leave the ground, and for it to rise in full. */
const LIFTS = 0.1
const RISES = 0.22
/** As a part of the leg's length: how much of a swing's height a blend must keep, to clear the ground. */
const CLEARANCE = 0.05

/** For one layer, and for all so far: the weight, and the weighted swinging, height of the swing and depth. */
const layerSums = /* @__PURE__ */ new Float64Array(4)
const sums = /* @__PURE__ */ new Float64Array(4)

/** What the clips that are playing say of one foot. A rig's characters share one. */
export class Stance {
  /** Whether they have it on the ground. */
  isDown = true
  /** The least height that they give it. A blend may be lower than any of its clips, which drags or sinks the foot. */
  least = NaN
  /** The same, were it not swinging. */
  depth = NaN
  readonly sole: Sole
  readonly #contacts = new WeakMap<Clip, Contacts | undefined>()

  constructor(sole: Sole) {
    this.sole = sole
  }

  /** Blends the contacts of a skeleton's samples, as its layers blend the foot. */
  read(skeleton: Skeleton<never>): void {
    const { program, tracks, samples, rig } = skeleton
    const end = endOfSamples(samples)
    sums.fill(0)
    layerSums.fill(0)
    for (let at = samples + SAMPLES; at < end; at += SAMPLE) {
      const track = cells[at + TRACK] | 0
      const { layer, blend, mask } = program[track]!
      if (blend === 'additive') continue
      const { clip } = tracks[track]
      if (!this.#contacts.has(clip)) this.#contacts.set(clip, findContacts(clip, rig, this.sole))
      this.#add(this.#contacts.get(clip), at)

      const next = at + SAMPLE
      if (layerSums[0] <= 0 || (next < end && program[cells[next + TRACK] | 0]!.layer === layer)) continue
      const masked = mask === 0 ? 1 : heap.f32[mask + this.sole.points[0].bone]
      const cover = cells[at + LAYER_WEIGHT] * masked * Math.min(1, layerSums[0])
      for (let i = 1; i < 4; i++) sums[i] += (layerSums[i] / layerSums[0] - sums[i]) * cover
      layerSums.fill(0)
    }
    const rise = Math.min(1, (sums[1] - LIFTS) / (RISES - LIFTS))
    this.isDown = !(rise > 0)
    this.depth = sums[3]
    this.least = sums[3] + (rise > 0 ? (rise * (2 - rise) * sums[2]) / sums[1] : 0)
  }

  #add(contacts: Contacts | undefined, sample: number): void {
    const weight = cells[sample + INFLUENCE]
    if (!contacts || !(weight > 0)) return
    const { swings, rate, depth } = contacts
    const place = Math.max(0, Math.min(swings.length - 1, cells[sample + CLIP_TIME] * rate))
    const before = swings[Math.floor(place)]
    const after = swings[Math.ceil(place)]
    const height = Math.max(0, before) * (1 - (place % 1)) + Math.max(0, after) * (place % 1)
    layerSums[0] += weight
    layerSums[3] += weight * depth
    if (before < 0 && after < 0) return
    layerSums[1] += weight
    layerSums[2] += weight * Math.min(height, CLEARANCE * this.sole.legLength)
  }
}
