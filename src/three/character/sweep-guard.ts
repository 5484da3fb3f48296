import { isHeavier } from '../../core/blending/precedence'
import type { Slot } from '../../core/blending/slot'
import type { Feed } from '../../core/blending/value'
import type { TrackSample } from '../../core/posing/poser'
import type { Workspace } from '../../core/posing/workspace'
import type { Track } from '../../core/track'
import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { WEIGHT } from '../../kernel/layout'
import type { Part } from '../meshes/part'
import type { Character } from './character'
import { markUsedBones } from './used-bones'

/** The address of a mask of the bones that only the parts below a node use; 0 if there are none. */
function ownBones({ rig, workspace, model, display }: Character, node: number): number {
  return workspace.share(`own bones ${model.scene.id} ${node}`, () => {
    const below = new Set(rig.subtree(node))
    const usedBy = (test: (part: Part) => boolean): Uint8Array =>
      markUsedBones(rig, display.parts.filter(test), true)
    const outside = usedBy((part) => part.node >= 0 && !below.has(part.node))
    const mask = usedBy((part) => below.has(part.node)).map((used, bone) => used & ~outside[bone])
    // A part that is the whole model has no place of its own to hide in.
    if (!mask.includes(1) || !outside.includes(1)) return 0
    const address = workspace.claim(mask.length)
    heap.f32.set(mask, address)
    return address
  })
}

const hides = ({ slot, latest }: Feed): boolean => (slot.value.kind === 'alpha' ? latest <= 0 : latest < 0.5)

/** Keeps the parts below a shown node from being dragged towards wherever they lie while hidden. */
export class SweepGuard {
  readonly #character: Character
  /** The node's `visible` or `alpha`. */
  readonly #slot: Slot
  readonly #mask: number
  /** If so, a clip that says nothing of the node counts as hiding it. */
  readonly #restsHidden: boolean

  constructor(character: Character, slot: Slot, node: number) {
    this.#character = character
    this.#slot = slot
    this.#mask = node < 0 ? 0 : ownBones(character, node)
    this.#restsHidden = slot.ownNumbers()[0] === 0
  }

  /** Whether some of the blend comes from a pose in which the node is hidden. */
  isContested(): boolean {
    if (this.#mask === 0) return false
    const { feeds } = this.#slot
    let showing = 0
    for (let f = 0; f < feeds.length; f++) {
      const { controller, layer } = feeds[f].track
      const weight = controller.influence * layer.fader.value
      if (weight > 0 && hides(feeds[f])) return true
      showing += weight
    }
    // The weights of a cross-fade can add up to a hair under 1.
    return this.#restsHidden && showing < 0.999 && this.#leader() !== undefined
  }

  /** Gives the node's own bones to the heaviest clip that shows it, or else to the rest pose. */
  apply(workspace: Workspace): void {
    const { pose, spare, rest, groups } = workspace
    const leader = this.#leader()
    leader?.isolate(workspace, spare)
    heap.f32[WEIGHT] = 1
    kernel.blend(pose, leader ? spare : rest, pose, groups, this.#mask)
  }

  #leader(): TrackSample | undefined {
    const { plans } = this.#character.poser
    let leader: TrackSample | undefined
    for (let p = 0; p < plans.length; p++) {
      const { layer, samples } = plans[p]
      for (let s = 0; s < samples.length && layer.blend !== 'additive' && layer.fader.value > 0; s++) {
        const { track } = samples[s]
        if (track.controller.influence === 0 || !this.#shows(track)) continue
        if (!leader || isHeavier(track, leader.track)) leader = samples[s]
      }
    }
    return leader
  }

  #shows(track: Track): boolean {
    const { feeds } = this.#slot
    for (let f = 0; f < feeds.length; f++) if (feeds[f].track === track) return !hides(feeds[f])
    return !this.#restsHidden
  }
}
