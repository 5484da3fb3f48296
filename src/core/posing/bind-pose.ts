import { mat4, vec3 } from 'gl-matrix'
import { POSE_GROUP } from '../../kernel/layout'
import { BONE_FLOATS, type Rig } from '../rig/rig'
import { writePose, type Workspace } from './workspace'

/** The local transforms that put every bone where its inverse bind matrix says that it was bound. */
function bindLocals(rig: Rig): Float64Array {
  const locals = rig.rest.slice()
  const inverse = (bone: number): Float64Array => rig.inverseBindMatrices.subarray(bone * 16, bone * 16 + 16)
  rig.parents.forEach((parent, bone) => {
    const matrix = mat4.invert([], inverse(bone))
    if (!matrix) return
    if (parent >= 0) mat4.multiply(matrix, inverse(parent), matrix)
    const local = locals.subarray(bone * BONE_FLOATS)
    const scale = mat4.getScaling(local.subarray(7), matrix)
    scale[0] *= Math.sign(mat4.determinant(matrix))
    mat4.getTranslation(local, matrix)
    // gl-matrix finds the wrong rotation in a matrix whose scale is not uniform, so take that out first.
    mat4.getRotation(local.subarray(3), mat4.scale(matrix, matrix, vec3.inverse([], scale)))
  })
  return locals
}

/** The address of the rig's bind pose. */
export function bindPoseOf(workspace: Workspace): number {
  return workspace.share(bindLocals, () => {
    const address = workspace.claim(workspace.groups * POSE_GROUP)
    writePose(address, bindLocals(workspace.rig))
    return address
  })
}
