import { Clip as PlainClip } from './clip'
import { completeCore } from './complete'

// A bundler keeps this module only in an app that imports `Clip`, and so can make one for any rig.
completeCore()

/**
 * A named set of channels that play together. Immutable and shared: how fast and how much belong to the
 * controller that plays it.
 *
 * @example
 * const keys = { times: [0, 1], values: [0, 1, 0, 0, 1.2, 0] }
 * new Clip({ name: 'Rise', channels: [{ target: 'Hips', property: 'position', sequence: keys }] })
 */
export const Clip = PlainClip
/** A named set of channels that play together. */
export type Clip<Name extends string = string> = PlainClip<Name>
