import type { Object3D } from 'three'
import { BatchedPart } from './batched-part'

/** Whether an object changes how three draws the meshes below it, and would not do so for a draw call outside it. */
export const changesDrawing = (object: Object3D): boolean =>
  object.renderOrder !== 0 || 'isClippingGroup' in object || 'isBundleGroup' in object

/** A skinned mesh that the program made. It may lie in groups of its own, and has no model to share anything with. */
export class AdoptedPart extends BatchedPart {
  protected override get hasModelsShape(): boolean {
    return false
  }

  override update(): boolean {
    const { root } = this.owner
    let at = this.mesh.parent
    while (at && at !== root && !changesDrawing(at)) at = at.parent
    if (at === root) return super.update()
    this.leave()
    return false
  }
}
