import { Clip } from '../../core/clip'
import { findViseme } from '../../core/face/mouth-shapes'
import { ShapeNames, type Influences } from '../../core/face/shape-names'
import type { Viseme } from '../../core/face/visemes'
import { warn } from '../../core/logger'
import { isEmptyPose, type Pose } from '../../core/pose'
import { remember } from '../../core/remember'
import type { Track } from '../../core/track'
import { listNames } from '../../core/unknown-name'
import { LiveCurve } from './live-curve'
import type { Placement } from './placement'
import { Signal } from './signal'
import type { Categories, LiveShapes } from './stream'

/** The vowel that shows for a name of Kalidokit's, VRM's or ARKit's that a model lacks. */
const VOWELS = /* @__PURE__ */ new Map<string, Viseme>(
  Object.entries({
    ...({ A: 'aa', E: 'E', I: 'I', O: 'O', U: 'U' } as const),
    ...({ aa: 'aa', ee: 'E', ih: 'I', oh: 'O', ou: 'U' } as const),
    ...({ jawOpen: 'aa', mouthFunnel: 'O', mouthPucker: 'U' } as const),
  }),
)

/** Other shapes that stand in, best first. One that is for both sides takes half from each. */
const STAND_INS = /* @__PURE__ */ new Map<string, Influences>(
  Object.entries<Influences>({
    eyeBlinkLeft: { blinkLeft: 1, blink: 0.5, eyesClosed: 0.5 },
    eyeBlinkRight: { blinkRight: 1, blink: 0.5, eyesClosed: 0.5 },
    blinkLeft: { eyeBlinkLeft: 1, blink: 0.5, eyesClosed: 0.5 },
    blinkRight: { eyeBlinkRight: 1, blink: 0.5, eyesClosed: 0.5 },
    blink: { eyeBlink: 1, eyesClosed: 1 },
    mouthSmileLeft: { mouthSmile: 0.5, smile: 0.5 },
    mouthSmileRight: { mouthSmile: 0.5, smile: 0.5 },
    jawOpen: { mouthOpen: 1 },
    A: { jawOpen: 0.6, mouthOpen: 1 },
    aa: { jawOpen: 0.6, mouthOpen: 1 },
  }),
)

const number = /* @__PURE__ */ new Float64Array(1)

/** Plays a stream's shapes, as one track that grows by each name that turns up. */
export class LiveFace {
  readonly signals: Signal[] = []
  readonly #placement: Placement
  readonly #poses: Readonly<Record<string, Pose>> | undefined
  readonly #known: readonly string[]
  readonly #names: ShapeNames
  /** By the stream's name. One that the model lacks has no signal. */
  readonly #byName = new Map<string, Signal | null>()
  /** By the model's name. */
  readonly #influences = new Map<string, LiveCurve>()
  readonly #links: { signal: Signal; influence: LiveCurve; gain: number }[] = []
  #unknown: string[] = []
  #track: Track | undefined = undefined
  #played = 0

  constructor(placement: Placement, poses: Readonly<Record<string, Pose>> | undefined) {
    this.#placement = placement
    this.#poses = poses
    const { model } = placement.character
    // VRM 0.x exporters write every preset, and leave empty those that the model lacks.
    const filled = model.poseNames.filter(
      (name) => !Object.hasOwn(model.poses, name) || !isEmptyPose(model.poses[name]),
    )
    this.#known = [...Object.keys(poses ?? {}), ...filled]
    this.#names = new ShapeNames(this.#known)
  }

  read(shapes: LiveShapes): void {
    const list = ('categories' in shapes ? shapes.categories : shapes) as Categories
    const byName = shapes as Readonly<Record<string, number>>
    if (Array.isArray(list)) {
      for (let i = 0; i < list.length; i++) {
        if (!list[i] || typeof list[i].score !== 'number') continue
        number[0] = list[i].score
        this.#give(String(list[i].categoryName), shapes)
      }
    } else {
      for (const name in byName) {
        const value = byName[name]
        if (value === null || value === undefined) continue
        if (typeof value === 'number') number[0] = value
        else number[0] = NaN
        this.#give(name, shapes)
      }
    }
    if (this.#unknown.length === 0) return
    const { name } = this.#placement.character.model
    warn(
      `"${name}" has no shapes for these names, which the live pose leaves out: ${listNames(this.#unknown)}.`,
    )
    this.#unknown = []
  }

  /** Carries the signals to the track. */
  update(): void {
    const { character, layer, strength } = this.#placement
    const links = this.#links
    for (let i = 0; i < links.length; i++) links[i].influence.value[0] = 0
    for (let i = 0; i < links.length; i++) {
      const { signal, influence, gain } = links[i]
      influence.value[0] += signal.value[0] * signal.share * gain * strength.weight
    }
    if (this.#played === this.#influences.size) return
    this.#played = this.#influences.size
    this.#track?.remove()
    const channels = [...this.#influences].map(([name, sequence]) => ({ property: `pose.${name}`, sequence }))
    const clip = Object.assign(new Clip({ name: 'live', channels }), { isPoseWeights: true })
    this.#track = character.addTrack({ clip, layer, poses: this.#poses })
  }

  dispose(): void {
    this.#track?.remove()
  }

  #give(name: string, source: object): void {
    const known = this.#byName.get(name)
    const signal = known === undefined ? this.#add(name) : known
    if (!signal) return
    if (Math.abs(number[0]) < 1e30) signal.give(number, source)
    else warn('A live shape is not a finite number. The live pose leaves it out.')
  }

  #add(name: string): Signal | null {
    const found = Object.entries(this.#find(name))
    const signal = found.length > 0 ? new Signal(1) : null
    this.#byName.set(name, signal)
    if (signal) this.signals.push(signal)
    else this.#unknown.push(name)
    for (const [shape, gain] of found)
      this.#links.push({
        signal: signal!,
        influence: remember(this.#influences, shape, () => new LiveCurve([0])),
        gain,
      })
    return signal
  }

  /** The model's shapes for a name of the stream's. */
  #find(name: string): Influences {
    if (this.#known.includes(name)) return { [name]: 1 }
    const vowel = VOWELS.has(name) && findViseme(this.#names, VOWELS.get(name)!)
    const choices = [
      this.#names.respell({ [name]: 1 }),
      vowel ? { [vowel]: 1 } : {},
      ...Object.entries(STAND_INS.get(name) ?? {}).map(([usual, gain]) =>
        this.#names.respell({ [usual]: gain }),
      ),
    ]
    return choices.find((choice) => Object.keys(choice).length > 0) ?? {}
  }
}
