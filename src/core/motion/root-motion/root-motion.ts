import { checkChoice, checkNumber, SinewError } from '../../errors'
import { heap } from '../../../kernel/heap'
import { compareLayers } from '../../blending/layer'
import { NO_NUMBERS, withRoom } from '../../memory/cells'
import { bindClip } from '../../posing/bind-clip'
import { remember } from '../../remember'
import { Skeleton } from '../../skeleton'
import type { Clock } from '../../time/clock'
import type { Controller } from '../../time/controller'
import { WHOLE, type Moment } from '../../time/moment'
import { steadyFor } from '../../time/steadiness'
import type { Track } from '../../track'
import { extractTravel, type Extraction, type Parted } from './extract'
import { moveBy, moveMatrix, toParentSpace, type Movable } from './move-object'
import type { RootDelta, RootMotionOptions } from './root-motion-options'
import { Shift } from './shift'
import { Travel, type Mover } from './travel'

/** What root motion needs of a crowd. */
interface MovedCrowd {
  readonly object: Movable
  readonly matrices: Float32Array
}

/** @internal How far travel has been counted. React keeps it while it takes a `RootMotion` down and up again. */
export class Odometer {
  clock: Clock | undefined = undefined
  time = NaN
  isNew = true
  /** Where each clock stood when it was first met, since the clips may turn out to be on a timeline. */
  readonly starts = new WeakMap<Clock, number>()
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
  /** The last frame's travel; in a crowd, that of the last instance. */
  readonly delta: RootDelta
  /** Called on each frame with {@link delta}. */
  onMove: RootMotionOptions['onMove']
  readonly #skeleton: Skeleton<never> & { object?: Movable }
  /** There for a crowd. */
  readonly #crowd: MovedCrowd | undefined
  readonly #applies: boolean
  readonly #extraction: Extraction
  readonly #travel: Travel
  readonly #odometer: Odometer
  readonly #shift: Shift & { instance?: number } = new Shift()
  readonly #adapt: Skeleton['adapt'] = (track, clip) => {
    const { clock } = track.controller
    clock.sync()
    remember(this.#odometer.starts, clock, () => clock.defaultStart)
    return this.#part(track)?.inPlace ?? clip
  }
  #tracks: readonly Track[] | undefined = undefined
  /** The time until which nothing was going to travel, as of the last frame. */
  #stillUntil = -Infinity
  #jumps = 0
  /** There once it has moved instances. */
  #remainders: Float64Array<ArrayBuffer> | undefined = undefined

  /** A sampled crowd takes `mode: 'in-place'` only. Throws `unknown-bone` for a `bone` that the rig lacks. */
  constructor(character: Skeleton<never> | { readonly count: number }, options?: RootMotionOptions)
  /** @internal */
  constructor(character: Skeleton<never>, options: RootMotionOptions, odometer: Odometer)
  constructor(character: object, options: RootMotionOptions = {}, odometer = new Odometer()) {
    const { mode = 'apply', bone, turn = true, vertical = false, start } = options
    const skeleton = (this.#skeleton = skeletonOf(character, mode))
    this.#crowd = (skeleton as { crowd?: MovedCrowd }).crowd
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
    skeleton.adapt = this.#adapt
    if (mode !== 'in-place') skeleton.mover = this
    this.#resample()
  }

  /** Puts the travel back into the clips. The character stays where it has got to. */
  dispose(): void {
    const skeleton = this.#skeleton
    if (skeleton.adapt !== this.#adapt) return
    skeleton.adapt = skeleton.mover = undefined
    if (!skeleton.disposed) this.#resample()
  }

  /** @internal The controllers have been evaluated for a frame. */
  move(): void {
    const { travel } = this
    const skeleton = this.#skeleton
    const crowd = this.#crowd
    const shift = this.#shift
    let failure: { error: unknown } | undefined
    this.#findInterval()
    travel.listPlaying(skeleton.instanceSet?.count ?? 0)
    // `onMove` may change the count, or dispose of anything.
    for (let i = crowd ? 0 : WHOLE; i < (skeleton.instanceSet?.count ?? 0) && skeleton.mover === this; i++) {
      const object = crowd ? undefined : skeleton.object
      travel.measure(i, shift)
      if (crowd && this.#applies) this.#remainders = withRoom(this.#remainders ?? NO_NUMBERS, 3 * (i + 1))
      if (crowd) moveMatrix(crowd.matrices, (shift.instance = i), shift, this.#remainders)
      for (let space = object ?? crowd?.object ?? null; space; space = space.parent) {
        toParentSpace(shift, space)
        if (space === object && this.#applies) moveBy(object, shift)
      }
      try {
        this.onMove?.(shift)
      } catch (error) {
        // One instance's mistake must not cost the others their travel.
        failure ??= { error }
      }
    }
    if (failure) throw failure.error
  }

  /** @internal Writes the way between two times on a moment's clock to `out`. False if it moves nothing by that clock. */
  recall(
    { clock, instance }: Pick<Moment, 'clock' | 'instance'>,
    times: { from: number; to: number },
    out: Shift,
  ): boolean {
    const { travel } = this
    if (!this.#applies || travel.clock !== clock) return false
    travel.from = times.from
    travel.to = times.to
    travel.recall(instance, out)
    return true
  }

  /** @internal */
  get mode(): 'apply' | 'delta' {
    return this.#applies ? 'apply' : 'delta'
  }

  /** @internal With the tracks as they are now. */
  get travel(): Travel {
    if (this.#tracks !== this.#skeleton.tracks) this.#listMovers()
    return this.#travel
  }

  /** @internal Moves a character's object by the way between two times of the past, and reports nothing. */
  catchUp(from: number, to: number): void {
    const { object } = this.#skeleton
    const way = new Shift()
    if (!object || !this.recall({ clock: this.travel.clock, instance: WHOLE }, { from, to }, way)) return
    toParentSpace(way, object)
    moveBy(object, way)
  }

  /** @internal The next frame's travel counts from now. */
  skipToNow(): void {
    const { travel } = this
    Object.assign(this.#odometer, { time: travel.clock.time, isNew: false })
    this.#stillUntil = -Infinity
    travel.skipToNow()
  }

  #findInterval(): void {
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
    this.#stillUntil = this.#skeleton.instanceSet && this.#skeleton.steadyFor() === 0 ? -Infinity : Infinity
    for (let i = 0; i < movers.length && clock.root.onEdit && this.#stillUntil > clock.time; i++) {
      if (movers[i].path && movers[i].controller.isInPlay)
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
    const skeleton = this.#skeleton
    for (const track of skeleton.tracks) if (track.layer.blend !== 'additive') skeleton.attach(track, 'rest')
    skeleton.restructure()
  }

  #listMovers(): void {
    const odometer = this.#odometer
    const tracks = this.#skeleton.tracks.toSorted((a, b) => compareLayers(a.layer, b.layer))
    const movers = tracks.flatMap((track): Mover[] => {
      const { bone = -1, path } = this.#part(track) ?? {}
      const { controller, layer, bones } = track
      if (bone < 0) return []
      const seen = remember(odometer.seen, controller, () => ({ positions: [], isFirst: odometer.isNew }))
      const mask = bones!.mask ? heap.f32[bones!.mask + bone] : 1
      return [{ controller, path, layer, seen, mask, from: 0.5, to: 0.5, influence: 0.5, layerWeight: 0.5 }]
    })
    const travellers = movers.filter(({ path }) => path).map(({ controller }) => controller)
    this.#tracks = this.#skeleton.tracks
    this.#travel.movers = travellers.length > 0 ? movers : []
    if (travellers.length === 0 || travellers.some(({ clock }) => clock === odometer.clock)) return
    // The clips are on a timeline of their own.
    const { clock } = travellers[0]
    this.#travel.clock = odometer.clock = clock
    odometer.time = odometer.isNew ? odometer.starts.get(clock)! : clock.previous
  }
}

function skeletonOf(character: object, mode: string): Skeleton<never> {
  checkChoice("Root motion's mode", mode, ['apply', 'delta', 'in-place'])
  const skeleton = (character as { skeleton?: object } | undefined)?.skeleton ?? character
  if (!(skeleton instanceof Skeleton))
    throw new SinewError('invalid-value', `Root motion was given ${String(character)}. Give it a character.`)
  skeleton.checkAlive()
  if (skeleton.adapt)
    throw new SinewError(
      'invalid-value',
      'This character has root motion already. Dispose of that one first.',
    )
  if (skeleton.instanceSet?.isSampled && mode !== 'in-place') {
    const cause = `Root motion's mode is "${mode}", which does not work in a crowd whose mode is "sampled"`
    throw new SinewError('unsupported', `${cause}. Use "in-place", or a "posed" crowd.`)
  }
  return skeleton as Skeleton<never>
}
