import { Matrix4, Quaternion, Vector3 } from 'three'
import type { Workspace } from '../../core/posing/workspace'
import { heap } from '../../kernel/heap'

const turn = new Matrix4()

/**
 * Where a bone is in the world. A mirrored bone has all three scales negative: that reflection is the same in every
 * space, so turns and joint angles need know nothing of it.
 */
export class BoneFrame {
  readonly matrix = new Matrix4()
  readonly position = new Vector3()
  readonly rotation = new Quaternion()
  readonly scale = new Vector3()

  /** Reads the pose that is in the workspace. Bone -1 is the character's own object. */
  read(workspace: Workspace, bone: number, toWorld: Matrix4): this {
    const { matrix, scale } = this
    if (bone < 0) matrix.copy(toWorld)
    else matrix.fromArray(heap.f32, workspace.modelOf(bone)).premultiply(toWorld)
    const determinant = matrix.determinant()
    this.position.setFromMatrixPosition(matrix)
    scale.setFromMatrixScale(matrix)
    if (determinant < 0) scale.negate()
    if (determinant === 0) {
      this.rotation.identity()
      return this
    }
    const { elements } = turn.extractRotation(matrix)
    for (let i = 0; i < 12 && determinant < 0; i++) elements[i] = -elements[i]
    this.rotation.setFromRotationMatrix(turn).normalize()
    return this
  }
}
