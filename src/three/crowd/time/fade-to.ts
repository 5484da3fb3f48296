import { BASE_LAYER } from '../../../core/blending/layer'
import type { Channel, Clip } from '../../../core/clip'
import { checkChoice, checkNumber } from '../../../core/errors'
import { MARGIN } from '../../../core/motion/transition/plan-set'
import type { Clock } from '../../../core/time/clock'
import { FADE, readFade, TARGET } from '../../../core/time/fade'
import type { Loop } from '../../../core/time/group'
import { change, evaluated } from '../../../core/time/moment'
import { ANCHOR, RATE } from '../../../core/time/line'
import { PLAYHEAD, SPEED } from '../../../core/time/playhead'
import type { Track } from '../../../core/track'
import type { ClipSource } from '../../character/character'
import type { CrowdSkeleton } from '../crowd-skeleton'
import { InstanceFades } from './instance-fades'
import { TimingInput } from './instance-inputs'

/** How one instance of a crowd changes to another clip. */
export interface FadeOptions {
  /** How long the cross-fade takes. Default 0.25. */
  duration?: number
  /** Default 1. */
  speed?: number
  /** The clip time to begin at. Default 0. */
  offset?: number
  /** Default true. */
  loop?: Loop
}

/** A controller that `fadeTo` made, and how many instances are heading for it. */
interface Made {
  clip: Clip
  timing: TimingInput
  users: number
}

/** How many controllers that nobody shows are kept, since making one again bakes a sampled crowd anew. */
const MOST_IDLE = 4

const isMotion = ({ target, property }: Channel): boolean =>
  target === undefined ? /^(morph|snapshot)/.test(property) : !property.startsWith('material.')

/** Whether a track is a clip in the base layer, rather than an overlay, a pose blend or a material's keys. */
export const isBaseMotion = ({ layer, clip }: Track): boolean =>
  layer === BASE_LAYER && clip.channels.some(isMotion)

/** Sends single instances to other clips. It keeps one controller for each clip and loop mode that is in use. */
export class FadeTo {
  /** What fades run on while the crowd plays no clip whose clock they could share. */
  clock: Clock
  readonly #skeleton: CrowdSkeleton
  /** The one that was used last comes last. */
  readonly #made: Made[] = []

  constructor(skeleton: CrowdSkeleton) {
    this.#skeleton = skeleton
    this.clock = skeleton.director.clock
  }

  start(
    instance: number,
    clip: ClipSource,
    { duration = 0.25, speed = 1, offset = 0, loop = true }: FadeOptions,
  ): void {
    checkNumber("A fade's duration", duration, 0)
    checkNumber("A fade's speed", speed)
    checkNumber("A fade's offset", offset)
    checkChoice("A fade's loop", loop, [true, false, 'pingpong'])
    const skeleton = this.#skeleton
    const target = this.#controllerFor(skeleton.toClip(clip, {}), loop)
    target.controller.clock.edit()
    skeleton.edit()
    place(target, instance, speed, offset)
    for (const made of this.#made) made.users += Number(made.timing === target) - headsFor(made, instance)

    for (const controller of new Set(
      skeleton.tracks.filter(isBaseMotion).map((track) => track.controller),
    ).add(target.controller)) {
      const timing = TimingInput.of(controller)
      if (!timing.gates) {
        timing.gates = new InstanceFades(1)
        timing.resize()
      }
      change.to = Number(timing === target)
      change.time = controller.clock.time
      change.span = duration
      timing.gates.start(instance)
    }
  }

  /** Forgets the instances from `count` on. */
  truncate(count: number): void {
    for (const made of this.#made)
      for (let i = count; i < made.timing.gates!.count; i++) made.users -= headsFor(made, i)
  }

  /** Takes the controllers that no instance shows out of play, and stops all but the latest few of them. */
  prune(): void {
    const made = this.#made
    for (let i = made.length - 1, idle = 0; i >= 0; i--) {
      const { controller, gates } = made[i].timing
      controller.clock.sync()
      // Events and travel need the frame that passes the end of the fade.
      const { time, previous } = controller.clock
      const isShown = made[i].users > 0 || Math.min(time, previous) < gates!.until + MARGIN
      controller.setInPlay(isShown, controller.clock)
      if (!isShown && ++idle > MOST_IDLE) made.splice(i, 1)[0].timing.controller.stop()
    }
  }

  #controllerFor(clip: Clip, loop: Loop): TimingInput {
    const skeleton = this.#skeleton
    const index = this.#made.findIndex(
      (each) =>
        each.clip === clip && each.timing.controller.loop === loop && each.timing.controller.isPlaying,
    )
    if (index >= 0) return this.#made[this.#made.push(...this.#made.splice(index, 1)) - 1].timing
    const clock = skeleton.tracks.find(isBaseMotion)?.controller.clock ?? this.clock
    const timing = TimingInput.of(skeleton.play(clip, { loop, start: 0, clock }))
    timing.gates = new InstanceFades(0)
    timing.divide()
    timing.resize()
    this.#made.push({ clip, timing, users: 0 })
    return timing
  }
}

const headsFor = ({ timing }: Made, instance: number): number =>
  timing.gates!.numbers[instance * FADE + TARGET]

/** Starts the clip now; or, if the instance still shows some of it, lets it run on from where it is. */
function place({ controller, gates }: TimingInput, instance: number, speed: number, offset: number): void {
  const { clock, duration, loop } = controller
  const playheads = controller.playheads!
  const at = instance * PLAYHEAD
  evaluated.time = clock.time
  controller.locate(instance)
  readFade(gates!.numbers, instance * FADE)
  const { position, fade, rate } = evaluated
  const runsOn = fade > 0 && !(loop === false && (rate < 0 ? position <= 0 : position >= duration))
  playheads[at + SPEED] = playheads[at + RATE] = speed
  controller.restart(instance, clock.time)
  playheads[at + ANCHOR] = runsOn ? position - (speed < 0 ? duration : 0) : offset
}
