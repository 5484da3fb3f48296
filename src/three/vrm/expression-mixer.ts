import { Slot, type Route } from '../../core/blending/slot'
import type { Curve } from '../../core/curves/curve'
import { PRESENT } from '../../core/time/moment'
import type { PartOwner } from '../meshes/part'
import { areIntact } from '../properties/follow-materials'
import { withLinks, type Link } from '../properties/material-tracks'
import { expressionOf, LOOKS, type Expression } from './expression'
import { applyRules, ExpressionWeight } from './expression-weight'
import { findBinds, type Bind } from './find-binds'
import type { Overlay } from './overlay'

/** One expression on one character. */
class Entry extends ExpressionWeight {
  /** Which of the four looks it is, or -1. */
  readonly look: number
  /** What its tracks add up to. */
  driven = NaN
  slot: Slot | undefined = undefined
  /** Found when it first shows, so that a character gets materials of its own only if it changes them. */
  binds: Bind[] | undefined = undefined
  links: readonly Link[] = []

  constructor(expression: Expression) {
    super(expression)
    this.look = LOOKS.findIndex((name) => expression.names.includes(name))
    this.driven = 0
  }
}

/** Adds up all that drives a character's expressions, applies VRM's rules to the sums, and shows the result. */
export class ExpressionMixer {
  /** The weights that the line of sight gives the four looks. */
  #looks: Float64Array = new Float64Array(4)
  readonly #renderer: PartOwner
  readonly #expressions: readonly Expression[]
  /** Those that have been driven, or that the line of sight may drive. */
  readonly #entries: Entry[] = []
  readonly #bySlot = new WeakMap<Slot, Overlay>()
  #overlays: Overlay[] = []

  constructor(renderer: PartOwner, expressions: readonly Expression[]) {
    this.#renderer = renderer
    this.#expressions = expressions
  }

  /** Has four weights drive the expressions for looking left, right, up and down. */
  useLooks(looks: Float64Array): void {
    this.#looks = looks
    for (const name of LOOKS) this.#entryOf(name)
  }

  /** Where a curve of an expression's weight goes, if there is one of that name. */
  route(name: string, curve: Curve): Route[] | undefined {
    const entry = this.#entryOf(name)
    if (!entry) return undefined
    entry.slot ??= new Slot({
      size: 1,
      kind: 'numbers',
      get: (out) => void (out[0] = entry.driven),
      set: (value) => {
        entry.driven = value[0]
        // Its last track has gone, and no frame need follow.
        if (entry.slot!.feeds.length === 0) this.show(true)
      },
    })
    entry.slot.isPosed = true
    expressionOf.set(entry.slot, entry.expression)
    return [{ slot: entry.slot, curve, rule: 'add', offset: 0, gain: 1 }]
  }

  /** Writes what a crowd's instances share, by the weights of the crowd as a whole. */
  showShared(): void {
    const entries = this.#entries
    for (let i = 0; i < entries.length; i++) entries[i].slot?.apply(PRESENT)
    this.show(true)
  }

  /** Writes the morph weights, and the materials too if asked. */
  show(withMaterials: boolean): void {
    const entries = this.#entries
    this.#weigh()
    for (let i = 0; i < entries.length; i++) {
      const { weight, binds, links } = entries[i]
      if (weight > 0 && !(binds && areIntact(links))) this.#bind(entries[i])
    }
    const overlays = this.#overlays
    for (let i = 0; i < overlays.length; i++) if (withMaterials || overlays[i].isPosed) overlays[i].clear()
    for (let i = 0; i < entries.length; i++) {
      const { weight, binds } = entries[i]
      for (let b = 0; weight > 0 && b < binds!.length; b++) {
        const { overlay, offset, gain } = binds![b]
        if (!withMaterials && !overlay.isPosed) continue
        overlay.added[offset] += weight * gain
        overlay.isActive = true
      }
    }
    for (let i = 0; i < overlays.length; i++) if (withMaterials || overlays[i].isPosed) overlays[i].write()
  }

  #weigh(): void {
    const entries = this.#entries
    for (let i = 0; i < entries.length; i++) {
      const { driven, look } = entries[i]
      entries[i].weight = look < 0 ? driven : driven + this.#looks[look]
    }
    applyRules(entries)
  }

  #entryOf(name: string): Entry | undefined {
    const expression = this.#expressions.find(({ names }) => names.includes(name))
    const known = this.#entries.find((entry) => entry.expression === expression)
    return known ?? (expression && this.#entries[this.#entries.push(new Entry(expression)) - 1])
  }

  #bind(entry: Entry): void {
    ;[entry.binds, entry.links] = withLinks(() => findBinds(this.#renderer, entry.expression, this.#bySlot))
    const used = new Set(this.#entries.flatMap(({ binds = [] }) => binds.map(({ overlay }) => overlay)))
    // A material that has been replaced is left as it was found.
    for (const overlay of this.#overlays.filter((each) => !used.has(each))) {
      overlay.clear()
      overlay.write()
    }
    this.#overlays = [...used]
  }
}
