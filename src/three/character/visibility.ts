import type { Material, Mesh } from 'three'
import { Slot } from '../../core/blending/slot'
import type { PoseStep } from '../../core/modifiers/modifier'
import type { Solve } from '../../core/modifiers/solve'
import { deferredThree, whenComplete, type PropFader } from '../deferred'
import type { Part } from '../meshes/part'
import type { Model } from '../model/model'
import { isShown } from '../model/read-scene'
import { ownMaterials } from '../properties/private-copies'
import type { SkinnedRenderer } from './skinned-renderer'
import type { SweepGuard } from './sweep-guard'

type Switch = 'visible' | 'alpha'

/** A part's materials while its alpha is below 1, and how they were before. */
interface Faded {
  material: Material
  opacity: number
  transparent: boolean
  /** The opacity that was last written, or NaN once its own is back; and the `transparent` that went with it. */
  written: number
  blends: boolean
}

const toFaded = (material: Material): Faded => ({
  material,
  opacity: material.opacity,
  transparent: material.transparent,
  written: NaN,
  blends: material.transparent,
})

/** Leaves a material that has been replaced as it was found. */
function unfade({ material, opacity, transparent }: Faded): void {
  Object.assign(material, { opacity, transparent, needsUpdate: true })
}

/** Hides, shows and fades the parts below animated nodes. As a modifier, it runs each node's guard. */
export class Visibility implements PoseStep {
  readonly space = 'local'
  readonly order = -2
  readonly turnsOnly = true
  readonly #renderer: SkinnedRenderer
  readonly #model: Model
  /** Each node's visibility and alpha in turn, then the whole character's. */
  readonly #levels: Float64Array
  readonly #switches: { slot: Slot; index: number; guard?: SweepGuard }[] = []
  #states: { part: Part; alpha: number; faded: Faded[]; material?: unknown }[] = []
  #props: PropFader | undefined = undefined
  /** The list of parts that `#states` was made for. */
  #parts: readonly Part[] = []
  #dirty = true
  #contested = false

  constructor(renderer: SkinnedRenderer, model: Model) {
    this.#renderer = renderer
    this.#model = model
    this.#levels = new Float64Array(model.rig.size * 2 + 2).fill(1)
    model.nodes.forEach((node, i) =>
      this.#levels.set([Number(isShown(node)), node.userData.alpha ?? 1], i * 2),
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
    slot.isPosed = true
    const added = this.#switches[this.#switches.push({ slot, index }) - 1]
    whenComplete(() => {
      if (this.#renderer.character.disposed) return
      added.guard = deferredThree.guardFor!(this.#renderer, this.#model, slot, node) as SweepGuard
    })
    return slot
  }

  /** Whether neither a node nor anything above it is hidden. */
  shows(node: number): boolean {
    return this.alphaOf(node) > 0
  }

  poll(): boolean {
    const { parts, liveBones } = this.#renderer
    if (parts !== this.#parts) this.#listParts(parts)
    for (let i = 0; i < this.#states.length; i++) this.#show(i)
    if (this.#dirty) liveBones?.hideWith(this)
    const { PropFades } = deferredThree
    if (PropFades) (this.#props ??= new PropFades()).update(this.#renderer, this)
    this.#dirty = false
    const before = this.#contested
    this.#contested = false
    for (let i = 0; i < this.#switches.length; i++) this.#contested ||= this.#isContested(i)
    return before || this.#contested
  }

  apply({ workspace }: Solve): void {
    for (let i = 0; this.#contested && i < this.#switches.length; i++) {
      if (this.#isContested(i)) this.#switches[i].guard!.apply(workspace)
    }
  }

  dispose(): void {
    this.#props?.settle()
  }

  #isContested(i: number): boolean {
    const { index, guard } = this.#switches[i]
    return this.#levels[index] > 0 && guard?.isContested() === true
  }

  /** Outfits come and go. The program's own meshes, which are their own source, are left to it. */
  #listParts(parts: readonly Part[]): void {
    const known = new Map(this.#states.map((state) => [state.part, state]))
    this.#states = parts
      .filter((part) => part.object !== part.source)
      .map((part) => known.get(part) ?? { part, alpha: Number(isShown(part.source)), faded: [] })
    this.#parts = parts
    this.#dirty = true
  }

  /** A node's alpha, times that of the nodes above. */
  alphaOf(node: number): number {
    const levels = this.#levels
    const { parents } = this.#model.rig
    let alpha = levels[levels.length - 2] * levels[levels.length - 1]
    for (let at = node; at >= 0; at = parents[at]) alpha *= levels[at * 2] * levels[at * 2 + 1]
    return alpha
  }

  #show(i: number): void {
    const state = this.#states[i]
    const { part } = state
    const { object, node, source } = part
    if (this.#dirty) {
      const alpha = node < 0 && !source.visible ? 0 : this.alphaOf(node)
      if (alpha > 0 !== state.alpha > 0) {
        if (alpha === 0) part.isHidden = !object.visible
        object.visible = alpha > 0 && !part.isHidden
      }
      state.alpha = part.alpha = alpha
    }
    if (state.faded.length > 0 && state.material !== (object as Mesh).material) {
      for (const faded of state.faded.splice(0)) unfade(faded)
    }
    // A crowd fades each instance in the shader.
    if (
      state.alpha > 0 &&
      state.alpha < 1 &&
      state.faded.length === 0 &&
      !this.#renderer.character.instanceSet &&
      'material' in object
    )
      Object.assign(state, { faded: ownMaterials(object).map(toFaded), material: object.material })
    for (let m = 0; m < state.faded.length; m++) {
      const faded = state.faded[m]
      const { material } = faded
      // Both may be animated too, or set by the program.
      if (Number.isNaN(faded.written) || material.transparent !== faded.blends)
        faded.transparent = material.transparent
      if (material.opacity !== faded.written) faded.opacity = material.opacity
      material.opacity = faded.written = faded.opacity * state.alpha
      const transparent = faded.transparent || state.alpha < 1
      if (faded.blends !== transparent) material.needsUpdate = true
      material.transparent = faded.blends = transparent
    }
  }

  /** Puts the materials' own `opacity` and `transparent` back, for the tracks on it to start from. */
  restoreOpacity(): void {
    for (let i = 0; i < this.#states.length; i++) {
      const { faded } = this.#states[i]
      for (let m = 0; m < faded.length; m++) {
        const { material } = faded[m]
        if (Number.isNaN(faded[m].written)) continue
        if (material.opacity === faded[m].written) material.opacity = faded[m].opacity
        if (material.transparent === faded[m].blends) material.transparent = faded[m].transparent
        faded[m].written = NaN
      }
    }
  }
}
