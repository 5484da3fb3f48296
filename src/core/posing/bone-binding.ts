import { heap } from '../../kernel/heap'
import { POSE_GROUP } from '../../kernel/layout'
import { maskWeights, type Mask } from '../blending/mask'
import type { Clip } from '../clip'
import { bindClip } from './bind-clip'
import { bindPoseOf } from './bind-pose'
import type { PackedClip } from './packed-clip'
import { sampleAlone, sampled } from './sampling'
import type { Workspace } from './workspace'

/** What an additive track's difference is taken from. */
export type ReferencePose = { clip: Clip; time: number } | 'bind' | 'rest'

/** What one track holds of the kernel's memory. Tracks with equal masks or references share one copy. */
export class BoneBinding {
  readonly clip: PackedClip
  /** The address of a number for each bone, or 0 for no mask. */
  readonly mask: number = 0
  /** Whether each of those numbers is 0 or 1. */
  readonly isSharp: boolean = true
  /** The address of the reference pose. */
  readonly reference: number
  readonly #workspace: Workspace

  /** Throws, holding nothing, if the mask names a bone that the rig lacks. */
  constructor(workspace: Workspace, clip: PackedClip, mask: Mask | undefined, reference: ReferencePose) {
    const weights = mask && maskWeights(mask, workspace.rig)
    clip.retain()
    this.clip = clip
    this.#workspace = workspace
    try {
      this.reference = this.#share(reference)
      if (!weights) return
      this.isSharp = weights.every(Number.isInteger)
      const copy = (claim: (size: number) => number): number => {
        const address = claim(weights.length)
        heap.f32.set(weights, address)
        return address
      }
      this.mask = workspace.share(`mask ${weights}`, copy, this)
    } catch (error) {
      this.release()
      throw error
    }
  }

  release(): void {
    this.clip.release()
    this.#workspace.leave(this)
  }

  #share(reference: ReferencePose): number {
    const workspace = this.#workspace
    if (reference === 'bind') return bindPoseOf(workspace)
    const clip = reference !== 'rest' && bindClip(reference.clip, workspace.rig).bones
    if (!clip) return workspace.rest
    const sample = (claim: (size: number) => number): number => {
      const address = claim(workspace.groups * POSE_GROUP)
      clip.retain()
      sampled.clipTime = sampled.position = reference.time
      sampleAlone(workspace, clip, address)
      clip.release()
      return address
    }
    return workspace.share(`frame ${clip.serial} ${reference.time}`, sample, this)
  }
}
