import { checkLimit, MAX_BONES } from '../../../core/limits'
import { orderBones } from '../../../core/rig/bone-order'
import type { FbxDocument } from '../file/document'
import type { FbxObject } from '../file/fbx-object'

/** A node of the file, which FBX calls a model. */
export interface TreeNode {
  model: FbxObject
  parent: TreeNode | undefined
  children: TreeNode[]
}

/** The file's nodes, parents first. Refuses a cycle, and too many or too deep. */
export function readTree(document: FbxDocument): TreeNode[] {
  const models = document.ranked('Model')
  checkLimit(`The number of nodes in "${document.file}"`, models.length, MAX_BONES)
  const indices = new Map(models.map((model, index) => [model, index]))
  const parents = Int32Array.from(models, ({ outputs }) => {
    const link = outputs.findLast(({ object, property }) => !property && indices.has(object))
    return link ? indices.get(link.object)! : -1
  })
  const names = models.map((model) => model.name)
  const nodes = models.map((model): TreeNode => ({ model, parent: undefined, children: [] }))
  return Array.from(orderBones(document.file, names, parents), (index) => {
    const node = nodes[index]
    node.parent = nodes[parents[index]]
    node.parent?.children.push(node)
    return node
  })
}
