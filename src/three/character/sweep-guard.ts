import type { Feed } from '../../core/blending/feed'
import type { Slot } from '../../core/blending/slot'
import { endOfSamples, loadSample } from '../../core/frame/blend-layers'
import { isHeavier, SAMPLE, SAMPLES, TRACK } from '../../core/frame/row'
import { cells } from '../../core/memory/cells'
import { sampleAlone } from '../../core/posing/sampling'
import type { Workspace } from '../../core/posing/workspace'
import type { Skeleton } from '../../core/skeleton'
import type { Track } from '../../core/track'
import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { WEIGHT } from '../../kernel/layout'
import type { Part, PartOwner } from '../meshes/part'
import type { Model } from '../model/model'
import { markUsedBones } from './used-bones'

/** The address of a mask of the bones that only the parts below a node use; 0 if there are none. */
function ownBones(renderer: PartOwner, { rig, scene }: Model, node: number): number {
  return renderer.character.workspace.share(`own bones ${scene.id} ${node}`, (claim) => {
    const below = new Set(rig.subtree(node))
    const usedBy = (test: (part: Part) => boolean): Uint8Array =>
      markUsedBones(rig, renderer.parts.filter(test), true)
    const outside = usedBy((part) => part.node >= 0 && !below.has(part.node))
    const mask = usedBy((part) => below.has(part.node)).map((used, bone) => used & ~outside[bone])
    // A part that is the whole model has no place of its own to hide in.
    if (!mask.includes(1) || !outside.includes(1)) return 0
    const address = claim(mask.length)
    heap.f32.set(mask, address)
    return address
  })
}

const hides = (slot: Slot, { latest }: Feed): boolean =>
  slot.value.kind === 'alpha' ? latest <= 0 : latest < 0.5

/** Keeps the parts below a shown node from being dragged towards wherever they lie while hidden. */
export class SweepGuard {
  readonly #character: Skeleton<never>
  /** The node's `visible` or `alpha`. */
  readonly #slot: Slot
  readonly #mask: number
  /** If so, a clip that says nothing of the node counts as hiding it. */
  readonly #restsHidden: boolean

  constructor(renderer: PartOwner, model: Model, slot: Slot, node: number) {
    this.#character = renderer.character
    this.#slot = slot
    this.#mask = node < 0 ? 0 : ownBones(renderer, model, node)
    this.#restsHidden = slot.ownNumbers()[0] === 0
  }

  /** Whether some of the blend comes from a pose in which the node is hidden. */
  isContested(): boolean {
    if (this.#mask === 0) return false
    const { feeds } = this.#slot
    let showing = 0
    for (let f = 0; f < feeds.length; f++) {
      const weight = feeds[f].influence * feeds[f].layerWeight
      if (weight > 0 && hides(this.#slot, feeds[f])) return true
      showing += weight
    }
    // The weights of a cross-fade can add up to a hair under 1.
    return this.#restsHidden && showing < 0.999 && this.#leader() !== 0
  }

  /** Gives the node's own bones to the heaviest clip that shows it, or else to the rest pose. */
  apply(workspace: Workspace): void {
    const { pose, spare, rest, groups } = workspace
    const leader = this.#leader()
    if (leader) sampleAlone(workspace, loadSample(this.#character.program, leader).clip, spare)
    heap.f32[WEIGHT] = 1
    kernel.blend(pose, leader ? spare : rest, pose, groups, this.#mask)
  }

  /** The address of that clip's sample, or 0. */
  #leader(): number {
    const { program, samples, tracks } = this.#character
    let leader = 0
    for (let at = samples + SAMPLES, end = endOfSamples(samples); at < end; at += SAMPLE) {
      const track = tracks[cells[at + TRACK] | 0]
      if (!track || track.layer.blend === 'additive' || !this.#shows(track)) continue
      if (leader === 0 || isHeavier(program, at, leader)) leader = at
    }
    return leader
  }

  #shows(track: Track): boolean {
    const { feeds } = this.#slot
    for (let f = 0; f < feeds.length; f++) if (feeds[f].track === track) return !hides(this.#slot, feeds[f])
    return !this.#restsHidden
  }
}
