import type { Clip } from '../clip'
import { checkChoice, checkNumber } from '../errors'
import { type Dependent } from '../time/clock'
import { Fader } from '../time/fader'
import type { Input, PerInstance } from '../time/input'
import { evaluated, PRESENT, type Moment } from '../time/moment'
import type { Mask } from './mask'

/**
 * How a layer's tracks combine, channel by channel.
 * - `mix`: a weighted average, with what lies below filling in where the weights add up to less than 1.
 * - `additive`: each track's weighted difference from a reference pose, laid on what lies below.
 * - `sum`: the plain weighted sum, as in M3G.
 */
export type Blend = 'mix' | 'additive' | 'sum'

/** What an additive track's difference is taken from: its first frame, the bind or rest pose, or another clip. */
export type Reference<ClipLike = Clip | string> =
  'first' | 'bind' | 'rest' | { clip: ClipLike; time?: number }

/** What a {@link Layer} is made from. */
export interface LayerOptions {
  /** How its tracks combine, with each other and with what lies below. Default `'mix'`. */
  blend?: Blend
  /** From 0 to 1, between what lies below and the layer's result. Default 1. */
  weight?: PerInstance<Input<number>>
  /** The bones that it moves. Channels that are not bones are never masked. Default: every bone. */
  mask?: Mask
  /** Higher lies on top; equal ones go in order of creation. Tracks with no layer lie under all. Default 0. */
  order?: number
  /** How long each change of `weight` takes. Default 0. */
  fade?: number
  /** The pose that an `additive` layer's clips are differences from. Default `'first'`. */
  reference?: Reference
}

let created = 0

const markEdited = (animator: Dependent): void => void (animator.isEdited = true)

/**
 * A set of tracks that are blended together and then laid over the layers below. One layer can serve many
 * characters.
 *
 * @example
 * hero.play('Wave', { layer: new Layer({ mask: { from: 'Spine1' } }) })
 */
export class Layer {
  /** How its tracks combine with each other and with the lower layers. */
  readonly blend: Blend
  /** The bones that it moves. Without one, it moves them all. */
  readonly mask: Mask | undefined
  /** Its place in the stack: a higher layer is laid over a lower one. */
  readonly order: number
  /** The pose that an additive layer's differences are measured from. */
  readonly reference: Reference
  /** @internal */
  serial = created++
  /** @internal It runs on the clock of the first track's controller. */
  fader = new Fader()
  /** @internal The animators that have tracks in it. */
  readonly dependents = new Set<Dependent>()

  constructor({
    blend = 'mix',
    weight = 1,
    mask,
    order = 0,
    fade = 0,
    reference = 'first',
  }: LayerOptions = {}) {
    this.blend = checkChoice("A layer's blend", blend, ['mix', 'additive', 'sum'])
    this.order = checkNumber("A layer's order", order)
    this.mask = mask
    this.reference = reference
    if (typeof reference === 'string')
      checkChoice("A layer's reference", reference, ['first', 'bind', 'rest'])
    this.fade = fade
    this.weight = weight
  }

  /** The weight that was asked for. Above 1 it counts as 1. */
  get weight(): number {
    return this.fader.target
  }

  set weight(weight: PerInstance<Input<number>>) {
    this.fader.set("A layer's weight", weight)
    if (this.dependents.size > 0) this.dependents.forEach(markEdited)
  }

  /** How long each change of `weight` takes. */
  get fade(): number {
    return this.fader.fade
  }

  set fade(fade: number) {
    this.fader.fade = checkNumber("A layer's fade", fade, 0)
  }

  /** @internal Its weight now, after any fade. */
  get influence(): number {
    this.evaluate(PRESENT)
    return evaluated.fade
  }

  /** @internal Leaves its weight at any moment, from 0 to 1, in `evaluated.fade`. */
  evaluate(moment: Moment): void {
    this.fader.clock.locate(moment)
    this.fader.evaluate(moment.instance)
    if (evaluated.fade > 1) evaluated.fade = 1
  }
}

/** Holds the tracks that name no layer. */
export const BASE_LAYER = /* @__PURE__ */ new Layer({ order: -Number.MAX_VALUE })

export const compareLayers = (a: Layer, b: Layer): number => a.order - b.order || a.serial - b.serial

/** A layer of another shape that keeps this one's place in the stack, and its weight in mid-fade. */
export const reshaped = ({ serial, fader }: Layer, shape: LayerOptions): Layer =>
  Object.assign(new Layer(shape), { serial, fader })
