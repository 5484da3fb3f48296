import { checkChoice, checkNumber, SinewError } from '../../errors'
import { bindClip } from '../../posing/bind-clip'
import type { Poser } from '../../posing/poser'
import { Skeleton } from '../../skeleton'
import type { Clock } from '../../time/clock'
import type { Controller } from '../../time/controller'
import { steadyFor } from '../../time/steadiness'
import type { Track } from '../../track'
import { extractTravel, type Extraction, type Parted } from './extract'
import { moveBy, toParentSpace, type Placed } from './placement'
import type { RootDelta, RootMotionOptions } from './root-motion-options'
import { Shift } from './shift'
import { Travel, type Mover } from './travel'

/** @internal How far travel has been counted. React keeps it while it takes a `RootMotion` down and up again. */
export class Odometer {
  clock: Clock | undefined = undefined
  time = NaN
  isNew = true
  readonly seen = new WeakMap<Controller, Mover['seen']>()
}

/**
 * Takes the travel out of a character's clips, so that a walk no longer snaps back at the end of each lap, and
 * moves the character by it instead. That goes on while the character is hidden or off screen.
 *
 * @example
 * hero.play('Walk')
 * new RootMotion(hero)
 */
export class RootMotion {
  /** The last frame's travel. */
  readonly delta: RootDelta
  /** Called on each frame with {@link delta}. */
  onMove: RootMotionOptions['onMove']
  readonly #skeleton: Skeleton<never> & { object?: Placed }
  readonly #applies: boolean
  readonly #extraction: Extraction
  readonly #travel: Travel
  readonly #odometer: Odometer
  readonly #shift = new Shift()
  readonly #adapt: Poser['adapt'] = (track, clip) => this.#part(track)?.inPlace ?? clip
  #tracks: readonly Track[] | undefined = undefined
  /** The time until which nothing was going to travel, as of the last frame. */
  #stillUntil = -Infinity
  #jumps = 0

  /** A crowd takes `mode: 'in-place'` only. Throws `unknown-bone` for a `bone` that the rig lacks. */
  constructor(character: Skeleton<never> | { readonly count: number }, options?: RootMotionOptions)
  /** @internal */
  constructor(character: Skeleton<never>, options: RootMotionOptions, odometer: Odometer)
  constructor(character: object, options: RootMotionOptions = {}, odometer = new Odometer()) {
    const { mode = 'apply', bone, turn = true, vertical = false, start } = options
    const skeleton = (this.#skeleton = skeletonOf(character, mode))
    this.#applies = mode === 'apply'
    this.#extraction = { bone: bone === undefined ? bone : skeleton.rig.indexOf(bone), turn, vertical }
    const clock = (odometer.clock ??= options.clock ?? skeleton.director.clock)
    clock.edit()
    if (Number.isNaN(odometer.time))
      odometer.time = checkNumber("Root motion's start", start ?? clock.defaultStart)
    this.#odometer = odometer
    this.#travel = new Travel(clock)
    this.delta = this.#shift
    this.onMove = options.onMove
    skeleton.poser.adapt = this.#adapt
    if (mode !== 'in-place') skeleton.mover = this
    this.#resample()
  }

  /** Puts the travel back into the clips. The character stays where it has got to. */
  dispose(): void {
    const skeleton = this.#skeleton
    if (skeleton.poser.adapt !== this.#adapt) return
    skeleton.poser.adapt = skeleton.mover = undefined
    if (!skeleton.disposed) this.#resample()
  }

  /** @internal The controllers have been evaluated for a frame. */
  move(): void {
    if (this.#tracks !== this.#skeleton.tracks) this.#listMovers()
    this.#measure()
    const shift = this.#shift
    const { object } = this.#skeleton
    for (let space = object ?? null; space; space = space.parent) {
      toParentSpace(shift, space)
      if (space === object && this.#applies) moveBy(object, shift)
    }
    this.onMove?.(shift)
  }

  #measure(): void {
    const travel = this.#travel
    const odometer = this.#odometer
    const { clock, movers } = travel
    clock.sync()
    travel.from = odometer.time
    travel.to = odometer.time = clock.time
    // What woke a sleeping canvas holds from then on, and not for the time that it slept.
    if (clock.root.onEdit && clock.rate > 0 && this.#jumps === clock.jumps)
      travel.from = Math.max(travel.from, Math.min(clock.previous, this.#stillUntil))
    this.#jumps = clock.jumps
    odometer.isNew = false
    travel.measure(this.#shift)
    this.#stillUntil = Infinity
    for (let i = 0; i < movers.length && clock.root.onEdit && this.#stillUntil > clock.time; i++) {
      if (movers[i].path)
        this.#stillUntil = Math.min(
          this.#stillUntil,
          clock.time + steadyFor(movers[i].controller) * clock.rate,
        )
    }
  }

  /** Additive clips are differences, and take the character nowhere. */
  #part({ clip, layer }: Track): Parted | undefined {
    const { rig } = this.#skeleton
    const { bones } = bindClip(clip, rig)
    return bones && layer.blend !== 'additive'
      ? extractTravel(bones, clip.duration, rig, this.#extraction)
      : undefined
  }

  #resample(): void {
    const { poser, rig, tracks } = this.#skeleton
    this.#skeleton.wake()
    for (const track of tracks) {
      const { bones } = bindClip(track.clip, rig)
      if (!bones || track.layer.blend === 'additive') continue
      poser.remove(track)
      poser.add(track, bones, 'rest')
    }
    // A crowd bakes again when its list of tracks is another.
    this.#skeleton.tracks = [...tracks]
    this.#skeleton.restructure()
  }

  #listMovers(): void {
    const odometer = this.#odometer
    const movers = this.#skeleton.poser.plans.flatMap((plan) =>
      plan.samples.flatMap(({ track }) => {
        const { bone = -1, path } = this.#part(track) ?? {}
        const { controller } = track
        if (bone < 0) return []
        const seen = odometer.seen.get(controller) ?? {
          position: odometer.isNew ? controller.beginning : NaN,
        }
        odometer.seen.set(controller, seen)
        return { controller, path, plan, seen, mask: plan.mask?.floats[bone] ?? 1, from: 0.5, to: 0.5 }
      }),
    )
    const travellers = movers.filter(({ path }) => path).map(({ controller }) => controller)
    this.#tracks = this.#skeleton.tracks
    this.#travel.movers = travellers.length > 0 ? movers : []
    if (travellers.length === 0 || travellers.some(({ clock }) => clock === odometer.clock)) return
    // The clips are on a timeline of their own.
    const { clock, start } = travellers[0]
    this.#travel.clock = odometer.clock = clock
    odometer.time = odometer.isNew ? Math.min(start, clock.defaultStart) : clock.previous
  }
}

function skeletonOf(character: object, mode: string): Skeleton<never> {
  checkChoice("Root motion's mode", mode, ['apply', 'delta', 'in-place'])
  const skeleton = (character as { actor?: object } | undefined)?.actor ?? character
  if (!(skeleton instanceof Skeleton))
    throw new SinewError('invalid-value', `Root motion was given ${String(character)}. Give it a character.`)
  skeleton.checkAlive()
  if (skeleton.poser.adapt)
    throw new SinewError(
      'invalid-value',
      'This character has root motion already. Dispose of that one first.',
    )
  if (skeleton.isCrowd && mode !== 'in-place') {
    const cause = `Root motion's mode is "${mode}", but a crowd's matrices are yours to move`
    throw new SinewError('unsupported', `${cause}. Use "in-place".`)
  }
  return skeleton as Skeleton<never>
}
