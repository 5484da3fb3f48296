import type { Clip } from '../clip'

/** A controller's tracks, and what it needs to know of their clips. Adding or removing one takes constant time. */
export class TrackSet<Track extends { readonly clip: Clip }> {
  size = 0
  /** The longest clip's. */
  duration = 0
  /** How many move on after their end. */
  runningOn = 0
  readonly #tracks = new Set<Track>()
  #list: readonly Track[] | undefined = undefined
  #longest = 0

  get list(): readonly Track[] {
    return (this.#list ??= [...this.#tracks])
  }

  set(track: Track, isOn: boolean): void {
    const { clip } = track
    const step = isOn ? 1 : -1
    this.#tracks[isOn ? 'add' : 'delete'](track)
    this.#list = undefined
    this.size += step
    if (clip.runsOn) this.runningOn += step
    if (isOn) this.#measure(clip)
    else if (clip.duration === this.duration && --this.#longest === 0) {
      this.duration = 0
      for (const each of this.#tracks) this.#measure(each.clip)
    }
  }

  #measure({ duration }: Clip): void {
    if (duration > this.duration) this.#longest = 0
    if (duration >= this.duration) this.#longest++
    this.duration = Math.max(this.duration, duration)
  }
}
