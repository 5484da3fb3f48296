import type { Quaternion, Vector3 } from 'three'

/** Where a body's bone is. */
export interface Placement {
  readonly position: Vector3
  readonly rotation: Quaternion
}

export const clonePlacement = ({ position, rotation }: Placement): Placement => ({
  position: position.clone(),
  rotation: rotation.clone(),
})

export function copyPlacement(to: Placement, from: Placement): void {
  to.position.copy(from.position)
  to.rotation.copy(from.rotation)
}

/** A place as seen from another. */
export function within({ position, rotation }: Placement, parent: Placement): Placement {
  const back = parent.rotation.clone().invert()
  return {
    position: position.clone().sub(parent.position).applyQuaternion(back),
    rotation: back.multiply(rotation),
  }
}
