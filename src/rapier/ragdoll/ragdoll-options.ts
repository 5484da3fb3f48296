import type { Quaternion, Vector3 } from 'three'
import { checkNumber } from '../../core/errors'
import type { HumanBone } from '../../core/humanoid/human-bones'
import { checkInput, type Input } from '../../core/time/input'

/** Where a character is to stand, so that its animation lies where its ragdoll does. */
export interface GetUp {
  /** Whether it lies on its back. */
  readonly faceUp: boolean
  /** For the character's object, in world space. */
  readonly position: Vector3
  /** Likewise: its rotation, turned about the vertical. */
  readonly quaternion: Quaternion
}

/** When and how a ragdoll takes over from the animation. */
export interface RagdollOptions<BoneName extends string = string> {
  /** Whether physics moves the bones: a boolean, a ref or a getter. Default false. */
  active?: Input<boolean>
  /** Makes only these bones limp, and all below them. The rest go on with the animation. Default: the whole body. */
  only?: BoneName | HumanBone | number | readonly (BoneName | HumanBone | number)[]
  /** How hard the joints turn towards the animation, from 0 to 1: a number, a ref or a getter. Default 0. */
  drive?: Input<number>
  /** How hard each body is drawn to its animated place, from 0 to 1. Unlike `drive`, it holds a character up. Default 0. */
  pin?: Input<number>
  /** Of the whole, in kilograms. Default 70. */
  mass?: number
  /** Of its colliders. Default 0.8. */
  friction?: number
  /** Seconds that the blend back to the animation takes. Default 0.4. */
  fade?: number
  /** Whether getting up moves the character's object. With `false`, move what carries it in `onGetUp`. Default true. */
  move?: boolean
  /** Called each time that it comes to rest. */
  onRest?: (rest: Pick<GetUp, 'faceUp'>) => void
  /** Called as a whole ragdoll begins to blend back. */
  onGetUp?: (getUp: GetUp) => void
}

export type RagdollSettings = ReturnType<typeof readSettings>

/** Checks the options, and fills in the defaults. */
export function readSettings(options: RagdollOptions & { collisionGroups?: number }) {
  const {
    active = false,
    only,
    drive = 0,
    pin = 0,
    mass = 70,
    friction = 0.8,
    fade = 0.4,
    move = true,
  } = options
  const { collisionGroups, onRest, onGetUp } = options
  checkInput("A ragdoll's drive", drive, 0)
  checkInput("A ragdoll's pin", pin, 0)
  checkNumber("A ragdoll's mass", mass, 1e-6)
  checkNumber("A ragdoll's friction", friction, 0)
  checkNumber("A ragdoll's fade", fade, 0)
  return { active, only, drive, pin, mass, friction, fade, move, collisionGroups, onRest, onGetUp }
}
