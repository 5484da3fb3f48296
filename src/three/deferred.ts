import type { Box3, Frustum, Matrix4, Object3D } from 'three'
import type { Intersect } from './meshes/picking'

/** What a `Visibility` uses of `PropFades`. */
export interface PropFader {
  update(renderer: object, visibility: object): void
  settle(): void
}

/** What a renderer uses of `Culling`. Until that is there, a character that is off screen is posed to be tested. */
export interface Culler {
  mightShow(part: object, frustum: Frustum): boolean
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
  followWeights?(weights: object, track: object, settings: object): void
  /** The model of a VRM that three's loader has read. Until its code is there, it throws the promise of that. */
  adoptVrm?(gltf: object): object
  findByUserId?(character: object, userId: number): object | undefined
  warnOfDisplaced?(model: object): void
  tightBox?(part: object): Box3
  intersect?: Intersect
  guardFor?(renderer: object, model: object, slot: object, node: number): object
  cullerFor?(parts: readonly object[]): Culler
  guardBuffers?(renderer: object): void
  PropFades?: new () => PropFader
} = {}

/** What {@link whenComplete} was given too early. */
export const waiting: (() => void)[] = []

export function whenComplete(task: () => void): void {
  if (deferredThree.intersect) task()
  else waiting.push(task)
}
