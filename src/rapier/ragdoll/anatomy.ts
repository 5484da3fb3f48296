import { isBelow } from '../../core/constraints/facing'
import { SinewError } from '../../core/errors'
import { listNames } from '../../core/unknown-name'
import type { Character } from '../../three/character/character'
import type { BodyPlan } from '../bodies/plan-bodies'
import type { Physics } from '../physics'
import type { JointPlan } from './plan-joints'
import type { RagdollSettings } from './ragdoll-options'

/** What a character's ragdoll is made from. */
export interface Anatomy {
  readonly physics: Physics
  readonly character: Character
  /** The options that the plans follow from. */
  readonly shape: object
  readonly plans: readonly BodyPlan[]
  readonly joints: readonly JointPlan[]
}

/** The bodies that physics moves: those at or below the bones in `only`. */
export function limpBodies({ character: { rig }, plans }: Anatomy, only: RagdollSettings['only']): number[] {
  if (only === undefined) return [...plans.keys()]
  const limp = new Set<number>()
  for (const name of [only].flat()) {
    const top = rig.indexOf(name)
    const below = [...plans.keys()].filter((i) => plans[i].bone === top || isBelow(rig, plans[i].bone, top))
    if (below.length === 0) {
      const names = listNames(plans.map(({ bone }) => rig.names[bone]))
      throw new SinewError(
        'invalid-value',
        `There is no body at or below "${name}". Give \`only\` any of: ${names}.`,
      )
    }
    for (const i of below) limp.add(i)
  }
  // A foot that hangs from the rig's root still goes with its leg.
  for (const [i, { parent }] of plans.entries()) if (limp.has(parent)) limp.add(i)
  return [...plans.keys()].filter((i) => limp.has(i))
}
