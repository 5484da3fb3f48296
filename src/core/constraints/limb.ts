import type { HumanBone } from '../humanoid/human-bones'
import { SinewError } from '../errors'
import { PARENT_PARTS } from '../humanoid/human-bones'
import { humanoidOf } from '../humanoid/humanoid'
import type { Workspace } from '../posing/workspace'
import type { Rig } from '../rig/rig'
import { listNames } from '../unknown-name'
import { Chain } from './chain'
import type { JointLimit } from './chain-joint'
import { isBelow } from './facing'
import type { Goal } from './goal'
import { TwoBones } from './two-bones'

/** Which joints move a tip, and how far they may. */
export interface LimbShape<BoneName extends string = string> {
  /**
   * The joints that turn: how many there are above `bone`, or their names. Default 2, which for a humanoid's hand
   * or foot are the elbow and shoulder or the knee and hip, whatever twist bones lie between.
   */
  chain?: number | readonly (BoneName | HumanBone | number)[]
  /** Limits by the joint's name. */
  limits?: { readonly [Name in BoneName | HumanBone]?: JointLimit }
}

function countUp(rig: Rig, tip: number, count: number): number[] {
  const parts = humanoidOf(rig)
  const part = [...parts].find(([name, bone]) => bone === tip && /Hand|Foot/.test(name))?.[0]
  const lower = part && PARENT_PARTS.get(part)
  const known = lower ? [parts.get(lower), parts.get(PARENT_PARTS.get(lower)!)] : []
  const joints: number[] = []
  for (let bone = tip; joints.length < count && rig.parents[bone] >= 0; joints.push(bone)) {
    const named = known[joints.length]
    bone = named !== undefined && isBelow(rig, bone, named) ? named : rig.parents[bone]
  }
  if (joints.length === count && count > 0) return joints
  const cause = `The chain of "${rig.names[tip]}" is ${count} joints long`
  const room =
    rig.parents[tip] < 0
      ? 'Reach with a bone that has a parent'
      : 'Give a whole number from 1 to the number of bones above it'
  throw new SinewError('invalid-value', `${cause}. ${room}.`)
}

/** The joints above a tip, from the top down. */
function findJoints(rig: Rig, tip: number, chain: NonNullable<LimbShape['chain']>): number[] {
  if (typeof chain === 'number') return countUp(rig, tip, chain).reverse()
  const joints = [...new Set(chain.map((name) => rig.indexOf(name)))]
  const stray = joints.find((bone) => !isBelow(rig, tip, bone))
  if (stray === undefined && joints.length > 0) return joints.sort((a, b) => (isBelow(rig, a, b) ? 1 : -1))
  const cause = stray === undefined ? 'is empty' : `has "${rig.names[stray]}", which is not above it`
  throw new SinewError('invalid-value', `The chain of "${rig.names[tip]}" ${cause}. Name its ancestors.`)
}

/** Brings a bone to a point: analytically with two free joints, and else by iteration. */
export class Limb {
  readonly tip: number
  /** From the top down. */
  readonly joints: number[]
  readonly #twoBones: TwoBones | undefined
  readonly #chain: Chain

  /** A limb keeps nothing between solves, so a rig's characters share the usual ones, which stay in the cache. */
  static of(workspace: Workspace, tip: number, shape: LimbShape = {}): Limb {
    const make = (): Limb => new Limb(workspace.rig, tip, shape)
    return shape.limits ? make() : workspace.share(`limb ${tip} ${JSON.stringify(shape.chain)}`, make)
  }

  private constructor(rig: Rig, tip: number, { chain = 2, limits = {} }: LimbShape) {
    const joints = findJoints(rig, tip, chain)
    const limited = new Map<number, JointLimit>()
    for (const [name, limit] of Object.entries(limits)) {
      if (!joints.includes(rig.indexOf(name))) {
        const names = listNames(joints.map((bone) => rig.names[bone]))
        throw new SinewError(
          'invalid-value',
          `"${name}" has a limit but is not in the chain. Limit any of: ${names}.`,
        )
      }
      if (limit !== undefined) limited.set(rig.indexOf(name), limit)
    }
    this.tip = tip
    this.joints = joints
    this.#twoBones =
      joints.length === 2 && limited.size === 0 ? new TwoBones(rig, joints[0], joints[1], tip) : undefined
    this.#chain = new Chain(rig, joints, tip, limited)
  }

  /** Places the limb. */
  solve(workspace: Workspace, goal: Goal): void {
    if (!this.#twoBones?.solve(workspace, goal)) this.#chain.solve(workspace, goal)
  }
}
