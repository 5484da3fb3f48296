import { Matrix4, type BufferGeometry, type Mesh, type SkinnedMesh } from 'three'
import type { Rig } from '../../core/rig/rig'
import type { LevelMesh } from '../instancing/levels'
import { eightWeightGeometry, hasSecondSet } from '../meshes/eight-weights'
import type { Palette } from '../meshes/palette'
import type { Part } from '../meshes/part'
import { rigidSkin, type Skin } from '../model/skin'
import type { CrowdSkeleton } from './crowd-skeleton'

/** What a submesh belongs to, if it is no prop on a bone. */
interface Origin {
  part?: Part
  host?: Part
  level?: LevelMesh
  /** The part that a level's mesh stands for. */
  counterpart?: Part
}

/** One mesh that every instance has. */
export class Submesh {
  /** The skeleton's own mesh, or a prop. It holds the material, the morph weights and whether it is shown. */
  readonly source: Mesh
  readonly part: Part | undefined
  /** For a prop that hangs on a part, such as an outline: that part. */
  readonly host: Part | undefined
  readonly level: LevelMesh | undefined
  /** The part that it is hidden and faded with. */
  readonly owner: Part | undefined
  /** There if it is skinned, and no level's. */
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
  /** An instance has it if none of these holds a 0 for it. */
  choices: ArrayLike<number>[] = []

  constructor(source: Mesh, bone: number, { part, host, level, counterpart }: Origin) {
    this.source = source
    this.part = part
    this.host = host
    this.level = level
    this.owner = part ?? host ?? counterpart
    this.palette =
      part?.palette ??
      ((source as SkinnedMesh).skeleton === (host?.palette as unknown) ? host?.palette : undefined)
    this.skin = (level ?? this.palette)?.skin ?? rigidSkin(bone)
    this.morphs = (level?.source ?? source).morphTargetInfluences
      ? (this.geometry.morphAttributes.position?.length ?? 0)
      : 0
  }

  /** What the crowd draws. */
  get geometry(): BufferGeometry {
    const { part, source, level } = this
    if (!part) return (level ?? source).geometry
    return part.palette && hasSecondSet(part.geometry)
      ? eightWeightGeometry(part.source as Mesh)
      : part.geometry
  }

  get isSkinned(): boolean {
    return this.level?.isSkinned ?? this.palette !== undefined
  }

  isMirroredOn(rig: Rig): boolean {
    const { skin, level } = this
    if (level || this.isSkinned) return (level ?? this.owner!).mirrored
    const node = new Matrix4().fromArray(rig.restMatrix(Math.max(0, skin.joints[0])))
    return node.multiply(new Matrix4().fromArray(skin.inverseBinds)).determinant() < 0
  }

  isChosenBy(instance: number): boolean {
    const { choices } = this
    for (let i = 0; i < choices.length; i++) if (!choices[i][instance]) return false
    return true
  }

  /** Whether the instance that the skeleton last evaluated shows it. */
  isShownBy(skeleton: CrowdSkeleton): boolean {
    const { owner } = this
    return owner ? owner.object.visible : skeleton.shows(this.isSkinned ? -1 : this.skin.joints[0])
  }
}
