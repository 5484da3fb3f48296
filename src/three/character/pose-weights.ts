import type { Feed } from '../../core/blending/feed'
import { Clip } from '../../core/clip'
import type { Curve, Playhead } from '../../core/curves/curve'
import type { Controller } from '../../core/time/controller'
import { checkInput, isLive, isPerInstance } from '../../core/time/input'
import type { Input, PerInstance } from '../../core/time/input'
import type { Track, TrackOptions, TrackSettings } from '../../core/track'
import { unknownName } from '../../core/unknown-name'
import { deferredThree, whenComplete } from '../deferred'

/** A pose's influence that comes from the program rather than from keys. */
class InputCurve implements Curve {
  readonly size = 1
  readonly duration = 0
  readonly loop = false
  input: PerInstance<Input<number>> = 0

  read(at: Playhead, out: Float64Array): void {
    const { input } = this
    // A number that shares a variable with anything else would be boxed.
    if (typeof input === 'number') out[0] = input
    else if (typeof input === 'function') out[0] = input() ?? 0
    else if (isPerInstance(input)) out[0] = input[Math.max(0, (at as Feed).instance)]
    else if (typeof input.current === 'number') out[0] = input.current
    else out[0] = 0
    if (!Number.isFinite(out[0])) out[0] = 0
  }

  steadyFor(): number {
    return Infinity
  }
}

/** Influences by pose name: numbers, refs or getters; in a crowd, also Float32Arrays. */
export type PoseInfluences = Readonly<Record<string, PerInstance<Input<number>>>>

interface Blended {
  edit(): void
  addTrack(options: TrackOptions<Clip>): Track
}

/** The influences of some named poses on a character. Made by `character.blendPoses`. */
export class PoseWeights {
  /** Takes the influences away again. */
  remove: () => void
  readonly #curves: Map<string, InputCurve>
  readonly #character: Blended

  /** @internal */
  constructor(
    weights: Input<PoseInfluences>,
    character: Blended,
    settings: TrackSettings & { controller?: Controller },
  ) {
    this.#character = character
    const known = isLive(weights) ? {} : weights
    this.#curves = new Map(Object.keys(known).map((name) => [name, new InputCurve()]))
    const channels = [...this.#curves].map(([name, sequence]) => ({ property: `pose.${name}`, sequence }))
    const clip = new Clip({ name: 'poses', channels })
    clip.isPoseWeights = true
    this.set(known)
    const track = character.addTrack({ ...settings, clip })
    this.remove = () => track.remove()
    if (known !== weights) whenComplete(() => deferredThree.followWeights!(weights, track, settings))
  }

  /** Changes some of the influences that it was made with. */
  set(weights: PoseInfluences): void {
    for (const [name, input] of Object.entries(weights)) {
      const curve = this.#curves.get(name)
      if (!curve) throw unknownName('pose', name, 'This blend', [...this.#curves.keys()])
      if (!isPerInstance(input)) checkInput(`The influence of "${name}"`, input)
      if (curve.input !== input) this.#character.edit()
      curve.input = input
    }
  }
}
