import type { SpringOptions } from './spring-options'

/** In place of a bone: none, or the character's own object. */
export const NO_BONE = -1
export const MODEL = -2

export interface Joint {
  bone: number
  /** The bone that it points at. A leaf has none. */
  tail: number
  center: number
  /** Missing where it is to suit the model's units. */
  stiffness: number | undefined
  dragForce: number
  gravity: number[]
  hitRadius: number
  /** The joints of a chain share one list. */
  colliders: readonly Collider[]
}

export interface Collider {
  bone: number
  offset: number[]
  /** From `offset` to a capsule's other end, or a plane's normal. */
  line: number[]
  radius: number
  shape: 'outside' | 'inside' | 'plane'
}

/** Springs that have been checked. Each bone is an index, and no bone is two joints. */
export interface SpringSet {
  joints: readonly Joint[]
  /** Whether a VRM describes them, whose leaves have tails of 7 cm. */
  isVrm: boolean
}

/** A model's own springs: a file's, which were checked as it loaded, or the options of one that is made in code. */
export type SpringData = SpringSet | SpringOptions
