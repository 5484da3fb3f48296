import type { Clip } from '../../../core/clip'
import { checkChoice, checkNumber } from '../../../core/errors'
import type { Clock } from '../../../core/time/clock'
import type { Loop } from '../../../core/time/controller-options'
import type { ClipSource } from '../../character/character'
import type { Actor } from '../actor'
import { Glides } from './glides'
import { ANCHOR, PLAYHEAD, SPEED, type Playheads } from './playheads'
import { isBaseMotion } from './schedule'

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

/** Sends single instances to other clips. It keeps one controller for each clip and loop mode. */
export class Fades {
  /** What fades run on while the crowd plays no clip whose clock they could share. */
  clock: Clock
  readonly #actor: Actor
  readonly #made: { clip: Clip; playheads: Playheads }[] = []

  constructor(actor: Actor) {
    this.#actor = actor
    this.clock = actor.director.clock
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
    const { schedule } = this.#actor
    const target = this.#playheadsFor(this.#actor.toClip(clip, {}), loop)
    target.controller.clock.edit()
    place(target, instance, speed, offset)

    for (const playheads of schedule.playheads) {
      if (playheads !== target && !playheads.controller.tracks.some(isBaseMotion)) continue
      const gates = (playheads.gates ??= new Glides(1))
      gates.resize(schedule.count)
      gates.next.target = Number(playheads === target)
      gates.next.since = playheads.controller.clock.time
      gates.next.span = duration
      gates.head(instance)
    }
  }

  #playheadsFor(clip: Clip, loop: Loop): Playheads {
    const actor = this.#actor
    let playheads = this.#made.find(
      (each) =>
        each.clip === clip &&
        each.playheads.controller.loop === loop &&
        each.playheads.controller.tracks.length > 0,
    )?.playheads
    if (!playheads) {
      const clock = actor.tracks.find(isBaseMotion)?.controller.clock ?? this.clock
      playheads = actor.schedule.place(actor.play(clip, { loop, start: 0, clock }))
      this.#made.push({ clip, playheads })
    }
    actor.schedule.arrange()
    return playheads
  }
}

/** Starts the clip now; or, if the instance still shows some of it, lets it run on from where it is. */
function place(
  { controller, numbers, gates }: Playheads,
  instance: number,
  speed: number,
  offset: number,
): void {
  const { clock, duration, loop } = controller
  const at = instance * PLAYHEAD
  gates!.time = clock.time
  gates!.select(instance)
  const running = numbers[at + ANCHOR] + numbers[at + SPEED] * clock.time
  const ended = loop === false && (numbers[at + SPEED] < 0 ? running <= 0 : running >= duration)
  const position = gates!.value > 0 && !ended ? running : offset + (speed < 0 ? duration : 0)
  numbers[at + ANCHOR] = position - speed * clock.time
  numbers[at + SPEED] = speed
}
