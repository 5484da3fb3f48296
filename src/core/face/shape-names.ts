import { SinewError } from '../errors'
import { listNames } from '../unknown-name'

/** Influences by shape name. */
export type Influences = Readonly<Record<string, number>>

/** One spelling for `mouthSmileLeft`, `mouthSmile_L`, `MouthSmile.L` and `blendShape1.mouth_smile_left`. */
function plainName(name: string): string {
  return name
    .toLowerCase()
    .replace(/[_. -]l$/, 'left')
    .replace(/[_. -]r$/, 'right')
    .replace(/^vrc\./, 'vrc')
    .replace(/^.*\.|[_ -]/g, '')
}

/** Finds a model's shapes by their usual names, however its exporter spelt them. */
export class ShapeNames {
  readonly #all: readonly string[]
  readonly #byPlainName: Map<string, string>

  constructor(names: readonly string[]) {
    this.#all = [...new Set(names)]
    this.#byPlainName = new Map([...names].reverse().map((name) => [plainName(name), name]))
  }

  /** The first of `usual` that the model has: one shape, or a left and a right one. Otherwise nothing. */
  find(...usual: string[]): string[] {
    for (const name of usual) {
      const found = (sides: string[]): string[] =>
        sides.flatMap((side) => this.#byPlainName.get(plainName(name + side)) ?? [])
      const pair = found(['Left', 'Right'])
      const whole = found([''])
      if (whole.length || pair.length) return whole.length ? whole : pair
    }
    return []
  }

  /** The same influences under the model's own names, less those that it lacks. */
  respell(influences: Influences): Influences {
    const entries = Object.entries(influences)
    return Object.fromEntries(
      entries.flatMap(([usual, amount]) => this.find(usual).map((name) => [name, amount])),
    )
  }

  /** The error for a model that has none of the shapes that `purpose` needs. */
  lacking(purpose: string, advice: string): SinewError {
    const has = this.#all.length
      ? `It has: ${listNames(this.#all)}.`
      : 'It has no morph targets or poses: export it with its blend shapes.'
    return new SinewError('unknown-pose', `The model has no shapes for ${purpose}. ${advice} ${has}`)
  }
}
