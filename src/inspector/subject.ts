// Reads a lone character and one instance of a crowd alike. The instance of a lone character, or an empty crowd, is `WHOLE`.
import type { Controller } from '../core/time/controller'
import { evaluated, PRESENT, WHOLE, type Moment } from '../core/time/moment'
import type { Character } from '../three/character/character'
import type { Crowd } from '../three/crowd/crowd'
import type { CrowdSkeleton } from '../three/crowd/crowd-skeleton'

/** What the panel shows. */
export interface Subject {
  readonly character: Character
  readonly instance: number
}

/** The crowd whose skeleton it is, if any. */
export const crowdOf = (character: Character): Crowd | undefined =>
  (character as Partial<CrowdSkeleton>).crowd as Crowd | undefined

/** What the app has named and placed. It stays when the model is swapped. */
export const rootOf = (character: Character): Character['object'] => (crowdOf(character) ?? character).object

/** False once it is disposed of, or its crowd has shrunk. The panel learns of either only after the frame. */
export const isThere = ({ character, instance }: Subject): boolean =>
  !character.disposed && (!character.instanceSet || (instance >= 0 && character.instanceSet.has(instance)))

export const momentOf = (subject: Subject): Moment =>
  subject.instance === WHOLE || !isThere(subject)
    ? PRESENT
    : (subject.character as CrowdSkeleton).momentOf(subject.instance)

/** A controller's weight after fades, transitions and blend spaces, and before its layer's. */
export function influenceOf(controller: Controller, subject: Subject): number {
  if (subject.instance === WHOLE || !controller.isInPlay) return controller.influence
  controller.evaluate(momentOf(subject))
  return evaluated.influence
}

export function clipTimeOf(controller: Controller, subject: Subject): number {
  controller.evaluate(momentOf(subject))
  return evaluated.clipTime
}

/** Leaves its whole pose in the workspace, and `character.object` where it stands. */
export function solve(subject: Subject): void {
  const { character, instance } = subject
  if (instance !== WHOLE) {
    character.refresh()
    character.evaluate(momentOf(subject))
    ;(character as CrowdSkeleton).standAt(instance)
  }
  character.solveForReading()
}

/** The address in the kernel of a bone's position in model space, which {@link solve} fills in. */
export const positionOf = ({ character }: Subject, bone: number): number =>
  character.workspace.modelOf(bone) + 12
