import { mat4 } from 'gl-matrix'
import { localOf, type Hierarchy } from './hierarchy'

/** The local transforms that put every bone where its inverse bind matrix says that it was bound. */
export function bindLocals(rig: Hierarchy, inverses = rig.inverseBindMatrices): Float64Array {
  const locals = rig.rest.slice()
  const inverse = (bone: number): Float64Array => inverses.subarray(bone * 16, bone * 16 + 16)
  rig.parents.forEach((parent, bone) => {
    const matrix = mat4.invert([], inverse(bone))
    if (!matrix) return
    if (parent >= 0) mat4.multiply(matrix, inverse(parent), matrix)
    const [position, rotation, scale] = localOf(locals, bone)
    // A matrix does not say which of its axes are mirrored, so they are those of the rest pose.
    const signs = scale.map((value) => (value < 0 ? -1 : 1))
    signs[0] = Math.sign(mat4.determinant(matrix)) * signs[1] * signs[2]
    mat4.getScaling(scale, matrix)
    for (let c = 0; c < 3; c++) scale[c] *= signs[c]
    mat4.getTranslation(position, matrix)
    // gl-matrix finds the wrong rotation in a matrix whose scale is not uniform, so take that out first.
    mat4.getRotation(
      rotation,
      mat4.scale(
        matrix,
        matrix,
        scale.map((value) => 1 / value),
      ),
    )
  })
  return locals
}
