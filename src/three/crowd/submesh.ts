import { Matrix4, type BufferGeometry, type Mesh, type SkinnedMesh } from 'three'
import { eightWeightGeometry, hasSecondSet } from '../meshes/eight-weights'
import type { Palette } from '../meshes/palette'
import type { Part } from '../meshes/part'
import type { Skin } from '../model/skin'
import type { CrowdSkeleton } from './crowd-skeleton'

/** One mesh that every instance has. */
export class Submesh {
  /** The skeleton's own mesh, or a prop. It holds the material, the morph weights and whether it is shown. */
  readonly source: Mesh
  readonly part: Part | undefined
  /** For a prop that hangs on a part, such as an outline: that part. */
  readonly host: Part | undefined
  /** There if it is skinned. */
  readonly palette: Palette | undefined
  /** A rigid mesh has a skin of one joint, whose inverse bind matrix is its place on the bone. */
  readonly skin: Skin
  readonly morphs: number
  /** Where its first matrix lies in a record, in texels. */
  matricesAt = 0
  /** Where its alpha lies in a record, in floats. Its morph weights follow. */
  valuesAt = 0
  /** Whether any instance has ever shown it half faded. */
  fades = false

  constructor(source: Mesh, bone: number, { part, host }: { part?: Part; host?: Part }) {
    this.source = source
    this.part = part
    this.host = host
    this.palette =
      part?.palette ??
      ((source as SkinnedMesh).skeleton === (host?.palette as unknown) ? host?.palette : undefined)
    this.skin = this.palette?.skin ?? {
      joints: Int32Array.of(bone),
      inverseBinds: Float64Array.from(new Matrix4().elements),
      bones: [],
    }
    this.morphs = source.morphTargetInfluences ? (this.geometry.morphAttributes.position?.length ?? 0) : 0
  }

  /** What the crowd draws. */
  get geometry(): BufferGeometry {
    const { part, source } = this
    if (!part) return source.geometry
    return part.palette && hasSecondSet(part.geometry)
      ? eightWeightGeometry(part.source as Mesh)
      : part.geometry
  }

  get isSkinned(): boolean {
    return this.palette !== undefined
  }

  /** The part that it is hidden and faded with. */
  get owner(): Part | undefined {
    return this.part ?? this.host
  }

  /** Whether the instance that the skeleton last evaluated shows it. */
  isShownBy(skeleton: CrowdSkeleton): boolean {
    const { owner } = this
    return owner ? owner.object.visible : skeleton.shows(this.skin.joints[0])
  }
}
