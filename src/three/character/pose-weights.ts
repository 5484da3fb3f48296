import type { Feed } from '../../core/blending/feed'
import { Clip } from '../../core/clip'
import type { Curve, Playhead } from '../../core/curves/curve'
import { checkInput, isPerInstance, readInput, type Input, type PerInstance } from '../../core/time/input'
import { unknownName } from '../../core/unknown-name'

/** A pose's influence that comes from the program rather than from keys. */
class InputCurve implements Curve {
  readonly size = 1
  readonly duration = 0
  readonly loop = false
  input: PerInstance<Input<number>> = 0

  read(at: Playhead, out: Float64Array): void {
    const { input } = this
    const influence = isPerInstance(input)
      ? input[Math.max(0, (at as Feed).instance)]
      : (readInput(input) ?? 0)
    out[0] = Number.isFinite(influence) ? influence : 0
  }

  steadyFor(): number {
    return Infinity
  }
}

/** Influences by pose name: numbers, refs or getters; in a crowd, also Float32Arrays. */
export type PoseInfluences = Readonly<Record<string, PerInstance<Input<number>>>>

/** The influences of some named poses on a character. Made by `character.blendPoses`. */
export class PoseWeights {
  /** @internal */
  readonly clip: Clip
  /** Takes the influences away again. */
  remove: () => void = () => {}
  readonly #curves: Map<string, InputCurve>
  readonly #character: { edit(): void }

  /** @internal */
  constructor(weights: PoseInfluences, character: { edit(): void }) {
    this.#character = character
    this.#curves = new Map(Object.keys(weights).map((name) => [name, new InputCurve()]))
    const channels = [...this.#curves].map(([name, sequence]) => ({ property: `pose.${name}`, sequence }))
    this.clip = new Clip({ name: 'poses', channels })
    this.clip.isPoseWeights = true
    this.set(weights)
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
