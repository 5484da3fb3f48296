import type { Object3D } from 'three'

/** Whether an object lies below `top`, and neither it nor anything between the two is invisible. Null is above all. */
export function isVisibleUpTo(object: Object3D, top: Object3D | null): boolean {
  let at: Object3D | null = object
  while (at !== top && at?.visible) at = at.parent
  return at === top
}
