import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { ALIGN, WEIGHT } from '../../kernel/layout'
import type { Playhead } from '../curves/curve'
import type { PackedClip } from './packed-clip'
import type { Workspace } from './workspace'

/** A playhead with a weight: a controller, or the influence of a pose. */
export interface Weighted extends Playhead {
  influence: number
}

/** A packed clip, and what plays it. */
export class Sample {
  readonly clip: PackedClip
  readonly at: Weighted
  /** The address of the pose that an additive sample's difference is taken from. */
  reference = 0
  #seenTime = NaN
  #seenPosition = NaN
  #seenInfluence = NaN

  constructor(clip: PackedClip, at: Weighted) {
    this.clip = clip
    this.at = at
    clip.retain()
  }

  /** Whether it would give something else than when this was last asked. */
  hasChanged(runsOn: boolean): boolean {
    const { clipTime, position, influence } = this.at
    const moved = clipTime !== this.#seenTime || (runsOn && position !== this.#seenPosition)
    const changed = influence !== this.#seenInfluence || (moved && influence > 0 && this.clip.moves)
    this.#seenTime = clipTime
    this.#seenPosition = position
    this.#seenInfluence = influence
    return changed
  }

  /** Writes its pose alone, at full weight and over the pose `below`, to `out`. */
  isolate({ sums, rest, groups }: Workspace, out: number, below = rest): void {
    heap.f32[WEIGHT] = 1
    this.clip.accumulate(this.at, sums, ALIGN, 0)
    kernel.resolve(sums, below, out, groups, 1)
  }

  /** Lays its weighted difference from the reference on `pose`. */
  addTo({ sums, groups }: Workspace, pose: number): void {
    if (this.at.influence === 0) return
    heap.f32[WEIGHT] = 1
    this.clip.accumulate(this.at, sums, 0, 0)
    heap.f32[WEIGHT] = this.at.influence
    kernel.addDifference(sums, this.reference, pose, groups)
  }

  release(): void {
    this.clip.release()
  }
}
