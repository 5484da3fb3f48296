import { SMALLEST_SCALE } from '../animation/fits'
import { isAlways, mapped, zipped, type Signal, type Source } from '../animation/signal'
import { localMotion, type Motion } from './local-transform'
import type { TreeNode } from './node-tree'

/**
 * Values of `InheritType`. A node of any other type follows its parent's matrix, as all bones of a rig do.
 * These two follow the parent's matrix less its scale, and only their position is scaled. The first then
 * takes that scale along its own axes, so that it never shears. The second, Maya's segment scale compensation,
 * takes only what the parent took in that way.
 */
const ALONG_OWN_AXES = 0
const COMPENSATING = 2

/** A node's motion in one take, before it is fitted to a hierarchy of plain matrices. */
export interface Inherited {
  local: Motion
  /** The scale that it took along its own axes. */
  taken: Signal | undefined
  /** The scale that its matrix ends in: its own, times what it took. */
  scale: Signal
}

const inheritType = ({ model, parent }: TreeNode): number => (parent ? model.number('InheritType', 1) : 1)

export const leavesParentScale = (node: TreeNode): boolean =>
  [ALONG_OWN_AXES, COMPENSATING].includes(inheritType(node))

const times = (a: number, b: number): number => a * b

/** A scale of nothing could not be undone. */
const keepFromZero = (scale: Signal): Signal =>
  mapped(scale, (value) => (Math.abs(value) < SMALLEST_SCALE ? SMALLEST_SCALE : value))

/** The motion of each node, which come parents first. */
export function inherit(nodes: TreeNode[], source: Source): Map<TreeNode, Inherited> {
  const all = new Map<TreeNode, Inherited>()
  for (const node of nodes) {
    const isUndone = node.children.some(leavesParentScale)
    const local = localMotion(node.model, source, (scale) => (isUndone ? keepFromZero(scale) : scale))
    const parent = node.parent && all.get(node.parent)
    const type = inheritType(node)
    const taken = type === ALONG_OWN_AXES ? parent?.scale : type === COMPENSATING ? parent?.taken : undefined
    const product = taken && (isAlways(local.scale, 1) ? taken : zipped(local.scale, taken, times))
    all.set(node, { local, taken, scale: product ?? local.scale })
  }
  return all
}

/** The scale of a helper that undoes its parent's. */
export function undoingScale({ scale }: Inherited): Signal {
  return mapped(scale, (value) => 1 / (value || 1))
}

/**
 * A node's motion as a bone. Where the parent's scale is the same on every axis it can be divided out.
 * Otherwise no one transform will do, and the bone hangs from a helper with the {@link undoingScale}.
 */
export function boneMotion(node: TreeNode, all: Map<TreeNode, Inherited>, isUnderHelper: boolean): Motion {
  const { local, scale } = all.get(node)!
  const parent = node.parent && all.get(node.parent)
  if (parent && isUnderHelper)
    return { ...local, position: zipped(local.position, parent.scale, times), scale }
  if (!parent || inheritType(node) !== COMPENSATING) return local
  return { ...local, scale: zipped(local.scale, parent.local.scale, (own, above) => own / above) }
}
