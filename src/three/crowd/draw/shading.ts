import type { Vector4 } from 'three'
import type { FloatTexture } from './float-texture'

/** What one mesh's vertex shader is made from, in either shading language. */
export interface Shading {
  readonly sampled: boolean
  /** How many sets of four weights a vertex has: 0 on a rigid mesh. */
  readonly sets: number
  readonly morphs: number
  /** The mesh is scaled by -1 in x for three to turn its faces, which the shader has to undo. */
  readonly mirrored: boolean
  /** It hangs on a part, as an outline does. */
  readonly follows: boolean
  readonly uniforms: {
    crowdRecords: FloatTexture
    crowdPlaces: FloatTexture
    crowdLookup: FloatTexture
    crowdClocks: FloatTexture
    crowdMorphs: FloatTexture
    /** A record's size in texels, where the mesh's matrices and its values lie in it, and the number of slots. */
    crowdLayout: { value: Vector4 }
    /** 1 if alpha fades the mesh, and 0 if it only hides it. */
    crowdFades: { value: number }
  }
}
