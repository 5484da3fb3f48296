import type { Binding } from '../../core/animator'
import type { Route } from '../../core/blending/slot'
import type { Channel } from '../../core/clip'
import type { Track, TrackSettings } from '../../core/track'

/** Something that a file or a component adds to a character, and that the base download does not hold. */
export interface Feature {
  /** Runs on each frame, and before a read, once the controllers have read their inputs. */
  poll?(): void
  /** Whether a track may name this as its target, though the rig has no such node. */
  has?(target: string | number | undefined): boolean
  /** Takes a channel over from the character. */
  route?(channel: Channel, settings: TrackSettings): Route[] | undefined
  /** Finds places for channels that the character found none for. */
  bind?(binding: Binding, track: Track, typed: boolean): void
}
