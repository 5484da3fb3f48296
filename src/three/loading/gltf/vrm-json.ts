/** A VRM 1.0 expression. In a .vrma it has only `node`, whose x position is the expression's weight. */
export interface VrmExpression {
  node?: number
  morphTargetBinds?: { node: number; index: number; weight: number }[]
  materialColorBinds?: { material: number; type: string; targetValue: number[] }[]
  textureTransformBinds?: { material: number; offset?: number[]; scale?: number[] }[]
}

interface Vrm1 {
  humanoid?: { humanBones?: Record<string, { node: number }> }
  expressions?: { preset?: Record<string, VrmExpression>; custom?: Record<string, VrmExpression> }
}

export interface Vrm0Group {
  name?: string
  presetName?: string
  binds?: { mesh: number; index: number; weight?: number }[]
  materialValues?: { materialName: string; propertyName: string; targetValue: number[] }[]
}

export interface VrmExtensions {
  VRM?: {
    humanoid?: { humanBones?: { bone: string; node: number }[] }
    blendShapeMaster?: { blendShapeGroups?: Vrm0Group[] }
  }
  VRMC_vrm?: Vrm1
  VRMC_vrm_animation?: Vrm1
}

/** Presets and custom expressions as one list. */
export function listExpressions(vrm: Vrm1 | undefined): [string, VrmExpression][] {
  return Object.entries({ ...vrm?.expressions?.custom, ...vrm?.expressions?.preset })
}
