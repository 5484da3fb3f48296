import { Group, type Object3D } from 'three'
import { remember } from '../../core/remember'
import type { PartOwner } from '../meshes/part'

/** For each node that has been asked for as a part: its object, and the group that holds the parts below it. */
type Branches = Map<number, { object: Object3D; below: Object3D | undefined }>

const known = /* @__PURE__ */ new WeakMap<PartOwner, Branches>()

/** A child that leads back to model space, in which the pose places every part. */
function modelSpaceUnder(parent: Object3D, root: Object3D): Group {
  const group = Object.assign(new Group(), {
    matrixWorld: root.matrixWorld,
    matrixWorldAutoUpdate: false,
    updateMatrix: () => void group.matrix.copy(parent.matrix).invert(),
  })
  parent.add(group)
  return group
}

/**
 * Parts start out as the root's children. This moves those below a node under its object, so that hiding it hides
 * them, and their pointer events reach it.
 */
export function nestParts(renderer: PartOwner, node: number, object: Object3D): void {
  const { parts, character, object: root } = renderer
  const branches: Branches = remember(known, renderer, () => new Map())
  if (node < 0 || branches.has(node) || character.disposed) return
  const { rig } = character
  const subtree = new Set(rig.subtree(node))
  const hasParts = parts.some((part) => part.node !== node && subtree.has(part.node))
  branches.set(node, { object, below: hasParts ? modelSpaceUnder(object, root) : undefined })

  const nest = (child: Object3D, at: number): void => {
    do at = rig.parents[at]
    while (at >= 0 && !branches.get(at)?.below)
    const parent = branches.get(at)?.below
    if (parent && child.parent !== parent) parent.add(child)
  }
  for (const part of parts) nest(part.object, part.node)
  for (const [at, branch] of branches) nest(branch.object, at)
  renderer.restructure()
}
