import { checkLimit, MAX_BONES } from '../core/limits'
import type { NodeData } from './model-data'

/** Adds a node, within the limit, and returns its index. */
export function addNode(nodes: NodeData[], node: NodeData, file: string): number {
  checkLimit(`The number of nodes in "${file}"`, nodes.length + 1, MAX_BONES)
  return nodes.push(node) - 1
}
