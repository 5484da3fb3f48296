import type { Matrix4, Vector3 } from 'three'
import type { Character } from '../../three/character/character'

/** A capsule, or a hull's triangles, in a bone's space. */
export type Outline =
  { ends: readonly Vector3[]; radius: number } | { vertices: Float32Array; indices: Uint32Array }

export interface BoneShape {
  readonly bone: number
  /** Its collider's, which changes with its shape. NaN while it has none. */
  handle: number
  /** Where it was last put, in the world. */
  readonly matrix: Matrix4
}

/** A character's hit boxes, in terms that let the inspector draw them without importing the physics. */
export interface BoneShapes {
  readonly character: Character
  readonly shapes: readonly BoneShape[]
  /** For a shape that has a collider. */
  outlineOf(index: number): Outline
}
