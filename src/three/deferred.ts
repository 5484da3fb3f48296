import type { Box3, Matrix4, Object3D } from 'three'
import type { Intersect } from './meshes/picking'

/** What a `Visibility` uses of `PropFades`. */
export interface PropFader {
  update(renderer: object, visibility: object): void
  settle(): void
}

/**
 * As the core's `deferred`, and filled in by `completeThree`: what a character does not need for its first frame.
 * The functions know their own types, which would lead back here.
 */
export const deferredThree: {
  applyNodeFeatures?(renderer: object, model: object): void
  nestParts?(renderer: object, node: number, object: Object3D): void
  inversesFor?(palette: object): Matrix4[]
  findGuests?(palette: object): unknown
  followMaterials?(animator: object): void
  tightBox?(part: object): Box3
  intersect?: Intersect
  PropFades?: new () => PropFader
} = {}

/** What {@link whenComplete} was given too early. */
export const waiting: (() => void)[] = []

export function whenComplete(task: () => void): void {
  if (deferredThree.intersect) task()
  else waiting.push(task)
}
