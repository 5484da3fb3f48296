/** In place of an instance's number: a lone character, or a crowd as a whole. */
export const WHOLE = -1

/** When, and for whom, something is evaluated. Evaluating changes nothing, so any moment can be asked for. */
export class Moment {
  /** The clock that `time` is on. Timelines that run on it follow; all other clocks stand at their present. */
  clock: object | undefined = undefined
  time = 0.5
  /** The time that picks a transition's step. It lets `time` lie on the step's edge or beyond. */
  within = 0.5
  instance = WHOLE
  /**
   * - `shown`: as values show it. A one-shot that restarts may wind back.
   * - `played`: as events and travel count it, with no winding back.
   * - `bones`: as `played`, and an inertial change shows its new state alone.
   * - `alone`: the controller in `held` plays at full weight, at the clip time `time`, and no other does.
   */
  view: 'shown' | 'played' | 'bones' | 'alone'
  /** A transition that keeps to one of its steps whatever the time, and to `heldProgress` unless that is NaN. */
  held: object | undefined = undefined
  heldStep = 0
  heldProgress = NaN

  constructor(view: Moment['view'] = 'shown') {
    this.view = view
  }
}

/** The whole, with every clock where it stands. */
export const PRESENT = /* @__PURE__ */ new Moment()

/** Stands for the results that the last frame left in the controllers, which need no evaluating. */
export const LAST_FRAME = /* @__PURE__ */ new Moment()

/** What an evaluation works on, and leaves its result in. V8 would box these as arguments or return values. */
export const evaluated = {
  /** The moment's two times, on the clock of what is evaluated. */
  time: 0.5,
  within: 0.5,
  /** That clock's count of seeks. */
  jumps: 0,
  /** The position from which the playhead set out, and whether that was the clip's end. */
  beginning: 0.5,
  isFromEnd: false,
  /** Clip time before looping or clamping, how fast it moves with the clock, and clip time after. */
  position: 0.5,
  rate: 0.5,
  clipTime: 0.5,
  influence: 0.5,
  /** The value of the fade that was last read. */
  fade: 0.5,
  /** The id of the transition's step that is in force; 0 outside a transition. */
  step: 0,
}

/** A change to a rate or a weight, on its way to the record that keeps it. */
export const change = { to: 0.5, time: 0.5, span: 0.5 }

/** A span around `within` in which a controller's time has no jump, and it neither enters nor leaves. */
export class Stretch extends Moment {
  from = -Infinity
  until = Infinity
  /** Whether it is playing, rather than out or fading out. */
  entered = true
  /** Whether its markers and laps fire. */
  audible = true
  /** Whether a transition has moved a loop to keep it in step, so that its beginning is not where it starts. */
  isShifted = false

  constructor() {
    super('played')
  }
}
