import { Matrix3, type Material, type Texture } from 'three'
import { texturesOf } from '../../three/properties/private-copies'
import { isFlipped } from '../images/read-pixels'

const FLIP = /* @__PURE__ */ new Matrix3(1, 0, 0, 0, -1, 1, 0, 0, 1)

/** As KHR_texture_transform has it: scaled, then turned, then moved. */
export interface UvTransform {
  offset: [number, number]
  rotation: number
  scale: [number, number]
  /** Whether it does more than these three can. */
  isSheared: boolean
}

/** Whether meshes with this material count v from the bottom of its images. glTF counts from the top. */
export function countsUpwards(material: Material): boolean {
  const { map, normalMap, emissiveMap } = material as Material & Partial<Record<string, Texture>>
  const first =
    map ?? normalMap ?? emissiveMap ?? texturesOf(material).find((each) => !('isCubeTexture' in each))
  return !!first && isFlipped(first)
}

/** The transform from the uvs as they are written to the image as it is written. */
export function uvTransformOf(texture: Texture, material: Material): UvTransform {
  if (texture.matrixAutoUpdate) texture.updateMatrix()
  const matrix = texture.matrix.clone()
  if (countsUpwards(material)) matrix.multiply(FLIP)
  if (isFlipped(texture)) matrix.premultiply(FLIP)
  const [a, b, , c, d, , u, v] = matrix.elements
  const turnedBy = (rotation: number): UvTransform => {
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)]
    const shear = Math.abs(a * sin + b * cos) + Math.abs(c * cos - d * sin)
    return {
      offset: [u, v],
      rotation,
      scale: [a * cos - b * sin, c * sin + d * cos],
      isSheared: shear > 1e-4,
    }
  }
  // The texture's own angle goes first, since it runs on through whole turns.
  const own = turnedBy(isFlipped(texture) ? 0 - texture.rotation : texture.rotation)
  return own.isSheared ? turnedBy(Math.atan2(-b, a)) : own
}
