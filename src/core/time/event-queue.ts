/** Whatever an event belongs to. Once it has been stopped or disposed of, its waiting events are dropped. */
export interface EventSource {
  readonly isPlaying: boolean
}

class PendingEvent {
  /** How far through the frame it happened, from 0 to 1. */
  when = 0.5
  event: unknown = undefined
  listener: ((event: never) => void) | undefined = undefined
  source: EventSource | undefined = undefined
  /** There if the event names an instance, which an earlier listener may take away. */
  crowd: { has(instance: number): boolean } | undefined = undefined
}

/** Events that wait for the frame's poses to be ready. */
export class EventQueue {
  /** The first `length` are in use, and the rest are kept for later frames. */
  readonly list: PendingEvent[] = []
  length = 0
  /** How many are being dispatched: a listener may run a frame of its own. */
  #taken = 0
  readonly #merging: PendingEvent[] = []

  /** The caller sets `when` on the result. */
  push<Event>(source: EventSource, listener: (event: Event) => void, event: Event): PendingEvent {
    const pending = (this.list[this.length++] ??= new PendingEvent())
    pending.source = source
    pending.listener = listener
    pending.event = event
    return pending
  }

  /** Calls the listeners in order of time. One that throws does not cost the others their events. */
  dispatch(): void {
    const first = this.#taken
    const end = (this.#taken = this.length)
    let failure: { error: unknown } | undefined
    this.#sort(first, end)
    for (let i = first; i < end; i++) {
      const pending = this.list[i]
      const { source, listener, event, crowd } = pending
      pending.source = pending.listener = pending.event = pending.crowd = undefined
      try {
        const isThere = !crowd || crowd.has((event as { instance: number }).instance)
        if (source!.isPlaying && isThere) listener!(event as never)
      } catch (error) {
        failure ??= { error }
      }
    }
    this.length = this.#taken = first
    if (failure) throw failure.error
  }

  /** A merge sort, which keeps the order of ties as the engine's does, but allocates nothing. */
  #sort(first: number, end: number): void {
    if (end - first < 2) return
    const { list } = this
    const left = this.#merging
    const middle = (first + end) >> 1
    this.#sort(first, middle)
    this.#sort(middle, end)
    for (let i = first; i < middle; i++) left[i - first] = list[i]
    for (let i = 0, j = middle, at = first; at < j; at++)
      list[at] = j < end && list[j].when < left[i].when ? list[j++] : left[i++]
  }
}
