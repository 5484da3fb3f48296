import type { Material } from 'three'
import { isHeavier } from '../../core/blending/precedence'
import { Slot } from '../../core/blending/slot'
import type { Constraint } from '../../core/posing/constraint'
import type { TrackSample } from '../../core/posing/poser'
import type { Workspace } from '../../core/posing/workspace'
import type { Track } from '../../core/track'
import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { WEIGHT } from '../../kernel/layout'
import type { Part } from '../meshes/part'
import { ownMaterials } from '../properties/private-copies'
import type { Character } from './character'
import { markUsedBones } from './used-bones'

type Switch = 'visible' | 'alpha'

/** A part's materials while its alpha is below 1, and how they were before. */
interface Faded {
  material: Material
  opacity: number
  transparent: boolean
  written: number
}

/**
 * Hides, shows and fades the parts below animated nodes. As a constraint, it also keeps a part that is shown
 * from being dragged towards wherever another clip leaves it while hidden.
 */
export class Visibility implements Constraint {
  readonly space = 'local'
  readonly order = -2
  readonly turnsOnly = true
  readonly #character: Character
  /** Each node's visibility and alpha in turn, then the whole character's. */
  readonly #levels: Float64Array
  readonly #switches: { slot: Slot; node: number; index: number; mask: number }[] = []
  #states: { part: Part; alpha: number; faded: Faded[] }[] = []
  /** The list of parts that `#states` was made for. */
  #parts: readonly Part[] = []
  #dirty = true
  #contested = false

  constructor(character: Character) {
    const { model } = character
    this.#character = character
    this.#levels = new Float64Array(model.rig.size * 2 + 2).fill(1)
    model.nodes.forEach((node, i) =>
      this.#levels.set([Number(node.visible), node.userData.alpha ?? 1], i * 2),
    )
  }

  slot(node: number, which: Switch): Slot {
    const levels = this.#levels
    const index = (node < 0 ? levels.length - 2 : node * 2) + Number(which === 'alpha')
    const known = this.#switches.find((each) => each.index === index)
    if (known) return known.slot
    const slot = new Slot({
      size: 1,
      kind: which === 'alpha' ? 'alpha' : 'stepped',
      get: (out) => void (out[0] = levels[index]),
      set: (value) => {
        const level = which === 'alpha' ? Math.min(Math.max(value[0], 0), 1) : Number(value[0] >= 0.5)
        if (level !== levels[index]) this.#dirty = true
        levels[index] = level
      },
    })
    this.#switches.push({ slot, node, index, mask: node < 0 ? 0 : this.#ownBones(node) })
    return slot
  }

  /** Whether neither a node nor anything above it is hidden. */
  shows(node: number): boolean {
    return this.#alphaOf(node) > 0
  }

  tick(): boolean {
    const { parts, liveBones } = this.#character.display
    if (parts !== this.#parts) this.#listParts(parts)
    for (let i = 0; i < this.#states.length; i++) this.#show(i)
    if (this.#dirty) liveBones?.hideWith(this)
    this.#dirty = false
    const before = this.#contested
    this.#contested = false
    for (let i = 0; i < this.#switches.length; i++) this.#contested ||= this.#isContested(i)
    return before || this.#contested
  }

  apply(workspace: Workspace): void {
    for (let i = 0; this.#contested && i < this.#switches.length; i++) {
      if (!this.#isContested(i)) continue
      const { slot, mask } = this.#switches[i]
      const leader = this.#leader(slot)
      leader?.isolate(workspace, workspace.spare)
      heap.f32[WEIGHT] = 1
      kernel.blend(
        workspace.pose,
        leader ? workspace.spare : workspace.rest,
        workspace.pose,
        workspace.groups,
        mask,
      )
    }
  }

  /** Whether a node is shown although a clip that is playing hides it. */
  #isContested(i: number): boolean {
    const { slot, index, mask } = this.#switches[i]
    if (mask === 0 || this.#levels[index] === 0) return false
    for (let f = 0; f < slot.feeds.length; f++) if (hides(slot, slot.feeds[f].track)) return true
    return false
  }

  /** The heaviest playing clip that does not hide the slot's node. */
  #leader(slot: Slot): TrackSample | undefined {
    const { plans } = this.#character.poser
    let leader: TrackSample | undefined
    for (let p = 0; p < plans.length; p++) {
      const { layer, samples } = plans[p]
      for (let s = 0; s < samples.length && layer.blend !== 'additive' && layer.fader.value > 0; s++) {
        const { track } = samples[s]
        if (track.controller.influence === 0 || hides(slot, track)) continue
        if (!leader || isHeavier(track, leader.track)) leader = samples[s]
      }
    }
    return leader
  }

  /** The address of a mask of the bones that only the parts below a node use; 0 if there are none. */
  #ownBones(node: number): number {
    const { rig, workspace, model, display } = this.#character
    return workspace.share(`own bones ${model.scene.id} ${node}`, () => {
      const below = new Set(rig.subtree(node))
      const inside = markUsedBones(
        rig,
        display.parts.filter((part) => below.has(part.node)),
        true,
      )
      const outside = markUsedBones(
        rig,
        display.parts.filter((part) => part.node >= 0 && !below.has(part.node)),
        true,
      )
      const mask = inside.map((used, bone) => used & ~outside[bone])
      // A part that is the whole model has no place of its own to hide in.
      if (!mask.includes(1) || !outside.includes(1)) return 0
      const address = workspace.claim(mask.length)
      heap.f32.set(mask, address)
      return address
    })
  }

  /** Outfits come and go. The program's own meshes, which are their own source, are left to it. */
  #listParts(parts: readonly Part[]): void {
    const known = new Map(this.#states.map((state) => [state.part, state]))
    this.#states = parts
      .filter((part) => part.object !== part.source)
      .map((part) => known.get(part) ?? { part, alpha: NaN, faded: [] })
    this.#parts = parts
    this.#dirty = true
  }

  #alphaOf(node: number): number {
    const levels = this.#levels
    const { parents } = this.#character.rig
    let alpha = levels[levels.length - 2] * levels[levels.length - 1]
    for (let at = node; at >= 0; at = parents[at]) alpha *= levels[at * 2] * levels[at * 2 + 1]
    return alpha
  }

  #show(i: number): void {
    const state = this.#states[i]
    const { object, node, source } = state.part
    if (this.#dirty) {
      const alpha = node < 0 && !source.visible ? 0 : this.#alphaOf(node)
      if (alpha > 0 !== state.alpha > 0 || Number.isNaN(state.alpha)) object.visible = alpha > 0
      state.alpha = state.part.alpha = alpha
      // A crowd fades each instance in the shader.
      if (alpha > 0 && alpha < 1 && state.faded.length === 0 && !this.#character.isCrowd) {
        state.faded = ownMaterials(object).map((material) => ({
          material,
          opacity: 0.5,
          transparent: material.transparent,
          written: NaN,
        }))
      }
    }
    for (let m = 0; m < state.faded.length; m++) {
      const faded = state.faded[m]
      const { material } = faded
      // The opacity may be animated too, or set by the program.
      if (material.opacity !== faded.written) faded.opacity = material.opacity
      material.opacity = faded.written = faded.opacity * state.alpha
      const transparent = faded.transparent || state.alpha < 1
      if (material.transparent !== transparent) material.needsUpdate = true
      material.transparent = transparent
    }
  }

  /** Puts the materials' own opacity back, for the tracks on it to start from. */
  restoreOpacity(): void {
    for (let i = 0; i < this.#states.length; i++) {
      const { faded } = this.#states[i]
      for (let m = 0; m < faded.length; m++) {
        if (faded[m].material.opacity === faded[m].written) faded[m].material.opacity = faded[m].opacity
        faded[m].written = NaN
      }
    }
  }
}

function hides({ feeds, value }: Slot, track: Track): boolean {
  for (let f = 0; f < feeds.length; f++) {
    if (feeds[f].track !== track || track.controller.influence === 0 || track.layer.fader.value === 0)
      continue
    if (value.kind === 'alpha' ? feeds[f].latest <= 0 : feeds[f].latest < 0.5) return true
  }
  return false
}
