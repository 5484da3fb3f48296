import {
  AdditiveBlending,
  CustomBlending,
  DstColorFactor,
  MultiplyBlending,
  NoBlending,
  NormalBlending,
  type Material,
} from 'three'

/** glTF has alpha blending alone. These two kinds are approximated by moving brightness into alpha. */
export function otherBlending({ blending, blendSrc }: Material): 'add' | 'multiply' | undefined {
  if (blending === AdditiveBlending) return 'add'
  const multiplies =
    blending === MultiplyBlending || (blending === CustomBlending && blendSrc === DstColorFactor)
  return multiplies ? 'multiply' : undefined
}

export const isOrdinary = ({ blending }: Material): boolean =>
  blending === NormalBlending || blending === NoBlending

const isBlended = (material: Material): boolean =>
  !isOrdinary(material) || (material.transparent && material.blending !== NoBlending) || material.alphaHash

/** Whether a material is blended on a part that rests at this alpha. */
export const isSeeThrough = (material: Material, alpha: number): boolean =>
  isBlended(material) || (alpha > 0 && alpha < 1)
