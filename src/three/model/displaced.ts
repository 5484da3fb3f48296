import { DetachedBindMode, type SkinnedMesh } from 'three'
import { warn } from '../../core/logger'
import type { Model } from './model'
import { isSkinned } from './skin'

/** Whether three would draw the mesh away from its bones: it is detached, and rests elsewhere than it was bound. */
function isDisplaced({ bindMode, bindMatrix }: SkinnedMesh, rest: ArrayLike<number>): boolean {
  const differs = (value: number, i: number): boolean =>
    Math.abs(value - rest[i]) > 1e-5 * (1 + Math.abs(value))
  return bindMode === DetachedBindMode && bindMatrix.elements.some(differs)
}

/** Adds a warning for each of a model's meshes that three would draw away from its bones. */
export function warnOfDisplaced({ parts, rig, warnings }: Model): void {
  for (const { node, object } of parts) {
    if (!isSkinned(object) || !isDisplaced(object, rig.restMatrix(node))) continue
    const warning = `Detached mesh "${object.name}" of "${rig.name}" is drawn at its bones. Spawn a character for each place.`
    if (!warnings.includes(warning)) (warnings as string[]).push(warning)
    warn(warning)
  }
}
