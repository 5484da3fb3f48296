import { checkLimit, MAX_BONES } from '../../../core/limits'
import { orderBones } from '../../../core/rig/bone-order'
import { damaged } from '../../../formats/file-errors'
import type { ModelData } from '../../../formats/model-data'

/** Refuses references between a model's parts that lead nowhere, or in a circle, before anything is built. */
export function checkData({ nodes, clips, activeCamera }: ModelData, file: string): void {
  checkLimit(`The number of nodes in "${file}"`, nodes.length, MAX_BONES)
  const checkNode = (index: number, user: string): void => {
    if (!nodes[index]) throw damaged(file, `${user} is node ${index}, but there are ${nodes.length} nodes`)
  }

  // Many meshes may share one long list of joints.
  const checked = new Set<readonly number[]>()
  for (const { name, parent, mesh } of nodes) {
    if (parent !== -1) checkNode(parent, `the parent of "${name}"`)
    if (!mesh?.skin) continue
    const { joints, inverseBindMatrices, influences, indices, weights } = mesh.skin
    checkLimit(`The number of joints of "${name}" in "${file}"`, joints.length, MAX_BONES)
    if (!checked.has(joints)) for (const joint of joints) checkNode(joint, `a joint of "${name}"`)
    checked.add(joints)
    if (inverseBindMatrices.length !== joints.length * 16) {
      throw damaged(
        file,
        `"${name}" has ${joints.length} joints and ${inverseBindMatrices.length / 16} bind matrices`,
      )
    }
    const wanted = (mesh.positions.length / 3) * influences
    if (!(influences > 0) || indices.length !== wanted || weights.length !== wanted) {
      throw damaged(file, `"${name}" has ${weights.length} joint weights where it needs ${wanted}`)
    }
  }
  orderBones(
    file,
    nodes.map((node) => node.name),
    Int32Array.from(nodes, (node) => node.parent),
  )

  if (activeCamera !== undefined) checkNode(activeCamera, 'the active camera')
  for (const clip of clips) {
    if (typeof clip === 'function') continue
    for (const { target } of clip.channels) {
      if (typeof target === 'number') checkNode(target, `a target of clip "${clip.name}"`)
    }
  }
}
