import { causeOf, checkList, checkScalar, checkTriple, Fault } from './check-values'
import type { SpringChain, SpringCollider, SpringOptions, SpringSettings } from './spring-options'
import { NO_BONE, type Collider, type Joint } from './spring-set'

/** The bones that springs are described on: a rig's, or a file's nodes. */
export interface SpringTree {
  readonly name: string
  /** Throws a {@link Fault} for one that it lacks. */
  indexOf(bone: unknown, isCenter?: boolean): number
  nameOf(bone: number): string
  parentOf(bone: number): number
  /** The first is the one that the bone points at. */
  childrenOf(bone: number): readonly number[]
  warn(message: string): void
}

/** The most joints, and tests of a joint against a collider, in one step. A file can ask for billions. */
const MOST_WORK = 200_000

function checkCollider(tree: SpringTree, collider: SpringCollider): Collider {
  const { bone, offset = [0, 0, 0], radius = 0, tail = offset, normal, inside } = collider ?? {}
  const from = checkTriple('offset', offset)
  const line =
    normal === undefined
      ? checkTriple('tail', tail).map((to, i) => to - from[i])
      : checkTriple('normal', normal)
  if (normal && Math.hypot(...line) === 0) throw new Fault('its normal has no length')
  const shape = normal ? 'plane' : inside ? 'inside' : 'outside'
  return { bone: tree.indexOf(bone), offset: from, line, radius: checkScalar('radius', radius), shape }
}

function checkSettings(chain: SpringSettings, own: SpringSettings = {}) {
  const { stiffness = chain.stiffness, dragForce = chain.dragForce, hitRadius = chain.hitRadius } = own
  const { gravityPower = chain.gravityPower, gravityDir = chain.gravityDir } = own
  const power = checkScalar('gravityPower', gravityPower, 0)
  return {
    stiffness: stiffness === undefined ? stiffness : checkScalar('stiffness', stiffness),
    dragForce: checkScalar('dragForce', dragForce, 0.4),
    hitRadius: checkScalar('hitRadius', hitRadius, 0),
    gravity: checkTriple('gravityDir', gravityDir === undefined ? [0, -1, 0] : gravityDir).map(
      (c) => c * power,
    ),
  }
}

type Link = Omit<Joint, 'center' | 'colliders'>

function linksBelow(tree: SpringTree, chain: SpringChain): Link[] {
  const settings = checkSettings(chain)
  const bones = new Set([tree.indexOf(chain.root)])
  for (const bone of bones) for (const child of tree.childrenOf(bone)) bones.add(child)
  return [...bones].map((bone) => ({ ...settings, bone, tail: tree.childrenOf(bone)[0] ?? NO_BONE }))
}

function linksAlong(tree: SpringTree, chain: SpringChain): Link[] {
  const joints = checkList('joints', chain.joints).map((joint) =>
    typeof joint === 'object' && joint ? joint : { bone: joint },
  )
  const bones = joints.map(({ bone }) => tree.indexOf(bone))
  if (bones.length === 1) throw new Fault('it has one joint, and the last only marks the end')
  return bones.slice(1).map((tail, i) => {
    let above = tree.parentOf(tail)
    while (above >= 0 && above !== bones[i]) above = tree.parentOf(above)
    if (above >= 0) return { ...checkSettings(chain, joints[i]), bone: above, tail }
    const [later, earlier] = [tail, bones[i]].map((bone) => tree.nameOf(bone))
    throw new Fault(
      `"${later}" is not below "${earlier}", the joint before it, which makes a cycle or a jump`,
    )
  })
}

/** The colliders, with a gap and a warning for each that is unusable. */
export function checkColliders(
  tree: SpringTree,
  list: SpringOptions['colliders'] = [],
): (Collider | undefined)[] {
  return Array.from(list, (collider, i) => {
    try {
      return checkCollider(tree, collider)
    } catch (error) {
      return void tree.warn(`Spring collider ${i} of "${tree.name}" is left out: ${causeOf(error)}.`)
    }
  })
}

/** The joints of the chains. One that is unusable gets a warning, and is left out. */
export function checkChains(
  tree: SpringTree,
  chains: NonNullable<SpringOptions['chains']>,
  colliders: readonly (Collider | undefined)[],
): Joint[] {
  const joints = new Map<number, Joint>()
  const all = colliders.filter((collider) => !!collider)
  const pick = (index: number): Collider[] => {
    if (Number.isInteger(index) && index in colliders) return colliders[index] ? [colliders[index]] : []
    tree.warn(`A spring chain of "${tree.name}" lists a collider that does not exist. It swings without it.`)
    return []
  }
  for (let i = 0, work = 0; i < chains.length && work <= MOST_WORK; i++) {
    const given = chains[i]
    const chain = typeof given === 'object' && given ? given : { root: given }
    try {
      const links = chain.joints === undefined ? linksBelow(tree, chain) : linksAlong(tree, chain)
      const center = chain.center === undefined ? NO_BONE : tree.indexOf(chain.center, true)
      const own = chain.colliders === undefined ? all : checkList('colliders', chain.colliders).flatMap(pick)
      work += (links.length + 1) * (own.length + 1)
      if (work > MOST_WORK)
        throw new Fault(`joints times colliders pass ${MOST_WORK} with it, so any after it are left out too`)
      for (const link of links) {
        if (joints.has(link.bone))
          tree.warn(`Spring chains of "${tree.name}" share bones. Each of those swings with the last chain.`)
        joints.set(link.bone, { ...link, center, colliders: own })
      }
    } catch (error) {
      tree.warn(`Spring chain ${i} of "${tree.name}" is left out: ${causeOf(error)}.`)
    }
  }
  return [...joints.values()]
}
