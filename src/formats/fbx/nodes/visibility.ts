import { constant, isAlways, zipped, type Signal, type Source } from '../animation/signal'
import type { FbxDocument } from '../file/document'
import type { FbxObject } from '../file/fbx-object'
import type { TreeNode } from './node-tree'

export const isLodGroup = (model: FbxObject): boolean =>
  model.type === 'LodGroup' || model.inputsOf('NodeAttribute', 'LodGroup').length > 0

/** `Show` hides a node's own mesh alone. Where visibility is keyed, it only tells of the frame that was saved. */
function isSwitchedOff(model: FbxObject): boolean {
  return !model.number('Show', 1) && !model.inputs.some(({ property }) => property === 'Visibility')
}

/** Which nodes show. A value above 0 is visible. */
export class Visibility {
  readonly #nodes: TreeNode[]
  /** For each level of a LOD group, whether it is the first. The saved camera has no say. */
  readonly #levels = new Map<FbxObject, boolean>()
  /** The nodes that show whether or not their parent does. */
  readonly #independent = new Set<TreeNode>()
  readonly #aboveIndependent = new Set<TreeNode | undefined>()

  constructor(nodes: TreeNode[], { isFromBlender }: FbxDocument) {
    this.#nodes = nodes
    const spare = new Set<TreeNode | undefined>()
    for (const node of nodes) {
      const { model, parent } = node
      if (isLodGroup(model)) model.inputsOf('Model').forEach((level, i) => this.#levels.set(level, i === 0))
      if (spare.has(parent) || this.#levels.get(model) === false) spare.add(node)
      // Blender says that its objects inherit visibility, but they do not.
      else if (isFromBlender || !model.number('Visibility Inheritance', 1)) this.#independent.add(node)
    }
    for (const node of [...nodes].reverse()) {
      if (this.#independent.has(node) || this.#aboveIndependent.has(node))
        this.#aboveIndependent.add(node.parent)
    }
  }

  /** Whether something below the node may show while the node's own mesh does not. */
  hidesAlone(node: TreeNode): boolean {
    return this.#aboveIndependent.has(node) || (node.children.length > 0 && isSwitchedOff(node.model))
  }

  /** The visibility of what each node draws, with that of the nodes above it folded in. */
  read(source: Source): Map<TreeNode, Signal> {
    const inherited = new Map<TreeNode | undefined, Signal>()
    const drawn = new Map<TreeNode, Signal>()
    for (const node of this.#nodes) {
      const isFirstLevel = this.#levels.get(node.model)
      const stated = source(node.model, 'Visibility', [1])
      const own = isFirstLevel === undefined ? stated : constant([Number(isFirstLevel)])
      const above = this.#independent.has(node) ? undefined : inherited.get(node.parent)
      const both = (above && (isAlways(own, 1) ? above : zipped(own, above, Math.min))) ?? own
      inherited.set(node, both)
      drawn.set(node, !isFirstLevel && isSwitchedOff(node.model) ? constant([0]) : both)
    }
    return drawn
  }
}
