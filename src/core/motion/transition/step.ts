import type { Instant } from '../../time/clock'
import type { Member } from '../../time/controller-options'
import type { Easing } from './transition-options'

/** A name that a transition has had. It outlives its member, which React may take away and bring back. */
export class State {
  readonly name: string | null
  readonly index: number
  member: Member | undefined = undefined
  /** The member's rate and length when the plan was made; 0 unless it is a one-shot. */
  rate = 0
  length = 0

  constructor(name: string | null, index: number) {
    this.name = name
    this.index = index
  }

  get isOneShot(): boolean {
    return this.member !== undefined && this.member.loop === false && !this.member.isPinned
  }

  /** Whether it has been taken away. The nameless state is never missing: it is meant to show nothing. */
  get isMissing(): boolean {
    return this.name !== null && !this.member
  }
}

/** How a state's time has run since it was entered. A loop keeps its own, plus `shift`. */
export class Entry {
  shift = 0
  /** A one-shot had gone `anchor` far at `anchorTime`. */
  anchor = 0
  anchorTime: number
  rate: number
  /** When a one-shot reaches its end. */
  endsAt = Infinity
  /** For what can't be smoothed as a pose: how far back a restart winds the playhead, from when, and how slowly. */
  rewind: { gap: number; since: number; span: number } | undefined = undefined

  constructor(time: number, rate: number) {
    this.anchorTime = time
    this.rate = rate
  }

  /** Replaces the member's own position by the one that it has as this state. */
  place(member: Member, at: Instant, rewinding: boolean): void {
    if (member.loop !== false || member.isPinned) {
      member.position += this.shift
      return
    }
    const { rewind, rate } = this
    let position = member.beginning + this.anchor + rate * (at.time - this.anchorTime)
    // Rounding must not leave it short of its end when it hands back.
    if (at.time >= this.endsAt)
      position = rate > 0 ? Math.max(position, member.duration) : Math.min(position, 0)
    if (rewinding && rewind && at.time < rewind.since + rewind.span)
      position += rewind.gap * (1 - (at.time - rewind.since) / rewind.span)
    member.position = position
  }

  findEnd({ member, length }: State): void {
    const left = (this.rate > 0 ? length : 0) - (member?.beginning ?? 0) - this.anchor
    this.endsAt = length > 0 && this.rate !== 0 ? this.anchorTime + Math.max(0, left / this.rate) : Infinity
  }
}

/** One change of state, with all that it needs of the past: so any moment can be evaluated from its step alone. */
export class Step {
  readonly time: number
  readonly state: State
  /** Each state's weight at `time`. */
  from = new Float64Array(0)
  /** Each state's latest entry. */
  entries: (Entry | undefined)[] = []
  span = 0
  easing: Easing = 'linear'
  isInertial = false
  /** Where a one-shot goes back to. */
  home: State | undefined = undefined
  /** The step whose pose and velocity bones set out from, where mixing would make them jump. A cut has none. */
  carries: Step | undefined = undefined
  /** Whether that goes for every bone, rather than for those that the states hold half a turn apart. */
  carriesAll = false
  /** The eased progress at the last {@link evaluate}. */
  progress = 1

  constructor(time: number, state: State) {
    this.time = time
    this.state = state
  }

  isCarrying({ time }: Instant): boolean {
    return this.carries !== undefined && time < this.time + this.span
  }

  evaluate({ time }: Instant): void {
    const { easing } = this
    let u = this.span > 0 && time < this.time + this.span ? Math.max(0, (time - this.time) / this.span) : 1
    if (u > 0 && u < 1 && easing !== 'linear') {
      if (typeof easing === 'function') u = Math.min(1, Math.max(0, easing(u) || 0))
      else u = easing === 'ease-in' ? u * u : easing === 'ease-out' ? u * (2 - u) : u * u * (3 - 2 * u)
    }
    this.progress = u
  }

  /** Writes each state's weight at `progress`. Those that are missing leave theirs to the others. */
  weigh(states: readonly State[], weights: Float64Array): void {
    const { from, progress } = this
    let kept = 0
    let lost = false
    for (let i = 0; i < states.length; i++) {
      weights[i] =
        (i < from.length ? from[i] * (1 - progress) : 0) + (states[i] === this.state ? progress : 0)
      if (weights[i] > 0 && states[i].isMissing) {
        lost = true
        weights[i] = 0
      }
      kept += weights[i]
    }
    if (kept === 0) weights[this.state.index] = 1
    else if (lost) for (let i = 0; i < states.length; i++) weights[i] /= kept
  }
}
