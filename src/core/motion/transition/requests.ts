import { WHOLE } from '../../time/moment'
import { planned } from './planner'
import type { State } from './states'
import type { TransitionPlayOptions } from './transition-options'

/** A change of state that the program has asked for. With a style it comes from `play`, which may restart a one-shot. */
export class Request {
  state: State | undefined = undefined
  hasStyle = false
  /** A copy, since the program may use its options again before the next poll. */
  readonly style: TransitionPlayOptions = {
    duration: undefined,
    easing: undefined,
    mode: undefined,
    sync: undefined,
    time: undefined,
  }
  instance = WHOLE
  time = 0.5
}

/** The requests that wait for the next poll, by when React has added every state. */
export class RequestQueue {
  /** The first `length` are waiting, and the rest are kept for later. */
  readonly list: Request[] = []
  length = 0

  /** Adds one that is made at `planned.now`. */
  push(state: State, style: TransitionPlayOptions | undefined, instance: number): void {
    const request = (this.list[this.length++] ??= new Request())
    request.state = state
    request.hasStyle = style !== undefined
    request.style.duration = style?.duration
    request.style.easing = style?.easing
    request.style.mode = style?.mode
    request.style.sync = style?.sync
    request.style.time = style?.time
    request.instance = instance
    request.time = planned.now
  }

  /** Voids those of the instances from this one on, should they come back before the next poll. */
  truncate(count: number): void {
    for (let i = 0; i < this.length; i++) if (this.list[i].instance >= count) this.list[i].instance = Infinity
  }
}
