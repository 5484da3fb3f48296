import type { Animatable, Property, Track } from '../file/objects'
import type { Convert } from '../units'

/** How one M3G property drives one property of a node. */
export interface Drive {
  /** The channel's property. */
  property: string
  /** In M3G's units. Its length is how many numbers are summed. */
  rest: ArrayLike<number>
  convert?: Convert
  /** How many numbers are left after converting. Default: all of them. */
  size?: number
}

export type Drives = Partial<Record<Property, Drive>>

/** A channel to be: all the tracks that are summed for it. */
export interface PropertyTarget extends Drive {
  node: number
  tracks: Track[]
}

export function isAnimated({ tracks }: Animatable, ...properties: Property[]): boolean {
  return tracks.some((track) => properties.includes(track.property))
}
