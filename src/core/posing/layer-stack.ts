import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { ALIGN, SKIP_RESTING, WEIGHT } from '../../kernel/layout'
import type { Sample } from './sample'
import type { Workspace } from './workspace'

/** How much of a layer's result shows over what lies below. */
export interface Opacity {
  weight: number
  /** The address of a number for each bone, or 0 for no mask. */
  mask: number
  /** Whether each of those numbers is 0 or 1. */
  isSharp: boolean
}

/** Whether each bone shows the layer wholly or not at all. */
export const isAllOrNothing = ({ weight, isSharp }: Omit<Opacity, 'mask'>): boolean => weight >= 1 && isSharp

/** Lays layers on one another, from the bottom up, into a workspace's `pose`. */
export class LayerStack {
  readonly #workspace: Workspace
  /** The address of the pose so far. */
  #below = 0
  /** Which positions and scales of that pose may have left rest, if one clip's `departures` says it. */
  #departures: symbol | undefined = undefined

  constructor(workspace: Workspace) {
    this.#workspace = workspace
  }

  begin(): void {
    this.#below = this.#workspace.rest
  }

  /** Mixes, or else sums, the first `count` samples. The heaviest comes first. */
  mix(
    samples: readonly Pick<Sample, 'clip' | 'at'>[],
    count: number,
    opacity: Opacity,
    isMix: boolean,
  ): void {
    if (count === 0) return
    const { sums, rest, pose, spare, groups } = this.#workspace
    const { departures } = samples[0].clip
    // An opaque layer's mask can choose what is sampled, and nothing is left to blend.
    const isOpaque = isAllOrNothing(opacity)
    const mask = isOpaque ? opacity.mask : 0
    // Most positions and scales in most clips are the rest pose's, and over the rest pose they change nothing.
    const sparse = isMix && (this.#below === rest || this.#departures === departures)
    let differ = false
    for (let s = 0; s < count; s++) {
      const { clip, at } = samples[s]
      if (clip.departures !== departures) differ = true
      heap.f32[WEIGHT] = at.influence
      clip.accumulate(at, sums, sparse ? ALIGN | SKIP_RESTING : isMix ? ALIGN : 0, mask)
    }
    for (let s = 0; sparse && differ && s < count; s++) {
      heap.f32[WEIGHT] = samples[s].at.influence
      samples[s].clip.addResting(sums, mask)
    }
    kernel.resolve(sums, this.#below, isOpaque ? pose : spare, groups, isMix ? 1 : 0)
    if (!isOpaque) this.#blendSpare(opacity)
    this.#below = pose
    this.#departures = sparse && !differ ? departures : undefined
  }

  /** Adds each sample's difference from its reference, in the order given. */
  add(samples: readonly Sample[], opacity: Opacity): void {
    const workspace = this.#workspace
    const out = opacity.weight >= 1 && opacity.mask === 0 ? workspace.pose : workspace.spare
    if (this.#below !== out) workspace.copyPose(this.#below, out)
    for (let s = 0; s < samples.length; s++) samples[s].addTo(workspace, out)
    if (out !== workspace.pose) this.#blendSpare(opacity)
    this.#below = workspace.pose
    this.#departures = undefined
  }

  end(): void {
    const workspace = this.#workspace
    if (this.#below !== workspace.pose) workspace.copyPose(this.#below, workspace.pose)
  }

  #blendSpare({ weight, mask }: Opacity): void {
    const { pose, spare, groups, everyBone } = this.#workspace
    heap.f32[WEIGHT] = Math.min(1, weight)
    kernel.blend(this.#below, spare, pose, groups, mask || everyBone)
  }
}
