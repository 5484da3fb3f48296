import type { Animator } from '../../../core/animator'
import { BONE_PROPERTIES, Clip, type Channel } from '../../../core/clip'
import { Sequence } from '../../../core/curves/sequence'
import { SinewError } from '../../../core/errors'
import type { Rig } from '../../../core/rig/rig'
import { Skeleton } from '../../../core/skeleton'
import type { Controller } from '../../../core/time/controller'
import type { ControllerSettings, Keyframes } from '../file/objects'
import { AuthoredController, type Home } from './authored-controller'
import { ControllerWatch } from './controller-watch'
import { SummedCurve, type Term } from './summed-curve'
import type { PropertyTarget } from './targets'
import { endOf, isPlain, timingOf } from './timing'

const NAME = 'animation_0'

interface Sum {
  target: PropertyTarget
  terms: (Term & { settings: ControllerSettings })[]
}

/** What one character has of its own. */
interface Instance {
  clip: Clip
  controllers: Map<ControllerSettings, AuthoredController>
  watch: ControllerWatch
}

function toSequence({ options, label }: Keyframes): Sequence {
  try {
    return new Sequence(options)
  } catch (cause) {
    throw new SinewError('corrupt-file', `The keys in ${label} are damaged. ${(cause as Error).message}`, {
      cause,
    })
  }
}

function toChannel({ target, terms }: Sum, duration: number): Channel {
  const { node, property, rest } = target
  const [term] = terms
  const alone = terms.length === 1 && !term.controller && term.sequence.size === rest.length
  // Where there is nothing to sum, the keys themselves can be packed for the kernel.
  const plain = alone && BONE_PROPERTIES.includes(property) && isPlain(term.timing, term.sequence.loop)
  return {
    target: node,
    property,
    sequence: plain ? term.sequence : new SummedCurve(target, terms, duration),
  }
}

/** Plays every controller of a file as it was authored. Clip time is the file's world time. */
export class AuthoredClip extends Clip {
  readonly #sums: Sum[]
  readonly #tracks: Channel[]
  /** The controllers that have a user id. */
  readonly #findable: ControllerSettings[]
  readonly #instances = new WeakMap<object, Instance>()

  constructor(targets: PropertyTarget[], controllers: ControllerSettings[], rig: Rig) {
    const tracks = targets.flatMap((target) => target.tracks)
    const keys = new Map(
      Array.from(new Set(tracks.map((track) => track.keyframes)), (keyframes) => {
        const sequence = toSequence(keyframes)
        return [keyframes, { sequence, sample: new Float64Array(sequence.size) }]
      }),
    )
    const duration = tracks.reduce((longest, { keyframes, controller }) => {
      const { duration, loop } = keys.get(keyframes)!.sequence
      return Math.max(longest, controller ? endOf(controller, duration, loop) : 0)
    }, 0)
    const toTerms = (target: PropertyTarget): Sum['terms'] =>
      target.tracks.flatMap(({ keyframes, controller }) => {
        const { sequence, sample } = keys.get(keyframes)!
        if (!controller) return []
        const timing = timingOf(controller, sequence.loop, duration)
        return { settings: controller, timing, sequence, sample, controller: undefined }
      })
    const sums = targets
      .map((target) => ({ target, terms: toTerms(target) }))
      .filter((sum) => sum.terms.length)

    super({ name: NAME, rig, duration, channels: sums.map((sum) => toChannel(sum, duration)) })
    this.#sums = sums
    this.#findable = controllers.filter((settings) => settings.userId !== 0)
    this.#tracks = targets.flatMap(({ node, property, tracks }) =>
      tracks.map(({ keyframes }) => ({ target: node, property, sequence: keys.get(keyframes)!.sequence })),
    )
  }

  override get authoredChannels(): readonly Channel[] {
    return this.#tracks
  }

  /** Characters share the clip itself when no program could tell their controllers apart. */
  override instanceFor(owner: object): Clip {
    return this.#findable.length ? this.#instanceOf(owner as Animator).clip : this
  }

  override findController(userId: number, owner: object): Controller | undefined {
    const settings = this.#findable.find((each) => each.userId === userId)
    if (!settings) return undefined
    const { controllers, watch } = this.#instanceOf(owner as Animator)
    if (owner instanceof Skeleton && !owner.modifiers.includes(watch)) owner.addStep(watch)
    return controllers.get(settings)
  }

  #instanceOf(owner: Animator): Instance {
    const known = this.#instances.get(owner)
    if (known) return known
    const { name, rig, duration } = this
    const home: Home = {
      clock: owner.director.clock,
      edit: () => owner.edit(),
      player() {
        const { tracks } = owner
        for (let i = 0; i < tracks.length; i++) if (tracks[i].clip === clip) return tracks[i].controller
        return undefined
      },
    }
    const driven = new Map(this.#findable.map((settings) => [settings, new Set<Sequence>()]))
    for (const { terms } of this.#sums)
      for (const term of terms) driven.get(term.settings)?.add(term.sequence)
    const controllers: Instance['controllers'] = new Map()
    for (const [settings, [...sequences]] of driven) {
      const loop = sequences.some((sequence) => sequence.loop)
      controllers.set(settings, new AuthoredController(timingOf(settings, loop, duration), sequences, home))
    }
    const channels = this.#sums.map(({ target, terms }) => {
      const own = terms.map(({ settings, timing, sequence, sample }) => ({
        settings,
        timing,
        sequence,
        sample,
        controller: controllers.get(settings),
      }))
      return toChannel({ target, terms: own }, duration)
    })
    const clip: Clip = new Clip({ name, rig, duration, channels })
    const instance = { clip, controllers, watch: new ControllerWatch([...controllers.values()], home) }
    this.#instances.set(owner, instance)
    return instance
  }
}
