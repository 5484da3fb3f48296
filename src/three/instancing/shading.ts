import type { DataTexture, Vector4 } from 'three'
import type { FloatTexture } from './float-texture'
import type { MorphTexture } from './morph-texture'

/**
 * An instance's texels in `crowdPlaces`: three for its matrix, its colour, and its emissive colour. In a batch the
 * colour's fourth number says where its joints' matrices lie, and its alpha and morph weights follow.
 */
export const PLACE_TEXELS = 5

/** What one mesh's vertex shader is made from, in either shading language. */
export interface Shading {
  readonly sampled: boolean
  /** It draws a batch, whose instances bring the material's colours, where a crowd's change them. */
  readonly batched: boolean
  /** How many sets of four weights a vertex has: 0 on a rigid mesh. */
  readonly sets: number
  readonly morphs: number
  /** The mesh is scaled by -1 in x for three to turn its faces, which the shader has to undo. */
  readonly mirrored: boolean
  /** It hangs on a part, as an outline does. */
  readonly follows: boolean
  readonly uniforms: {
    /** The instances of the draw call that is under way. In a batch, the texels at which they begin. */
    crowdList: { value: DataTexture; width: number }
    crowdRecords: FloatTexture
    crowdPlaces: FloatTexture
    /** These two say what each instance of a sampled crowd plays. */
    crowdLookup?: FloatTexture
    crowdClocks?: FloatTexture
    crowdMorphs: MorphTexture
    /** A record's size in texels, where the mesh's matrices and its values lie in it, and the number of slots. */
    crowdLayout: { value: Vector4 }
    /** 1 if alpha fades the mesh, and 0 if it only hides it. */
    crowdFades: { value: number }
  }
}

/** What `crowdList` holds before the first draw: any texture will do. */
export const unusedList = ({ value, width }: FloatTexture): Shading['uniforms']['crowdList'] => ({
  value,
  width,
})
