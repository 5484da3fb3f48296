import { Color, type Material, type MeshPhongMaterial, type MeshPhysicalMaterial } from 'three'
import { otherBlending } from './blending'

/** Any material, with the members that three's own kinds and pixiv's MToon share by name. */
export type Surface = Material &
  Partial<Omit<MeshPhysicalMaterial, keyof Material> & Pick<MeshPhongMaterial, 'shininess' | 'specular'>> & {
    isOutline?: boolean
  }

type Rgb = [number, number, number]

export const clamp01 = (value: number): number => Math.min(Math.max(value, 0), 1) || 0

export const rgbOf = (color: Color | undefined, gain = 1): Rgb =>
  (color?.isColor ? color : new Color()).toArray().map((value) => clamp01(value * gain)) as Rgb

/** Basic, line and point materials, and shaders of the program's own, have no light of their own to give off. */
export const isUnlit = (material: Surface): boolean => !material.emissive?.isColor

/** Where there is a texture, that is repainted for the blending instead. */
function baseColorOf(material: Surface, alpha: number): [...Rgb, number] {
  const rgb = rgbOf(material.color)
  const kind = material.map ? undefined : otherBlending(material)
  const brightest = Math.max(...rgb)
  if (kind === 'multiply') return [0, 0, 0, alpha * (1 - (rgb[0] + rgb[1] + rgb[2]) / 3)]
  alpha *= clamp01(material.opacity)
  return kind ? [...rgbOf(material.color, 1 / brightest), alpha * brightest] : [...rgb, alpha]
}

/** The numbers of the nearest glTF material. A clip can animate each of them. */
export function factorsOf(material: Surface, alpha = 1) {
  const { emissive, emissiveIntensity = 1, metalness = 0, shininess } = material
  const glow = emissive?.isColor ? emissive : new Color(0)
  const strength = Math.max(1, emissiveIntensity * Math.max(glow.r, glow.g, glow.b))
  // The width of Blinn-Phong's highlight, as that of a microfacet one.
  const { roughness = shininess === undefined ? 1 : (2 / (Math.max(0, shininess) + 2)) ** 0.25 } = material
  return {
    baseColor: baseColorOf(material, alpha),
    emissive: rgbOf(glow, emissiveIntensity / strength),
    emissiveStrength: strength,
    metallic: clamp01(metalness),
    roughness: clamp01(roughness),
  }
}
