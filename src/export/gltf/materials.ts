import type { Material as GltfMaterial } from '@gltf-transform/core'
import { KHRMaterialsEmissiveStrength, KHRMaterialsUnlit } from '@gltf-transform/extensions'
import { DoubleSide, Material } from 'three'
import { isToon } from '../../three/vrm/toon-materials'
import { isOrdinary, isSeeThrough, otherBlending } from './blending'
import { extrasOf } from './extras'
import { clamp01, factorsOf, isUnlit, type Surface } from './factors'
import type { Images, Recipe } from './images'
import type { Output } from './output'
import { writePhysical } from './physical'
import { Textures } from './textures'
import { countsUpwards } from './uv-transform'

/** What a material's glTF form depends on, besides the material. */
export interface MaterialUse {
  hasTangents: boolean
  /** Its part's alpha at rest. A part that is hidden is made clear too, for viewers that can't hide one. */
  alpha: number
  /** The pointers into it that clips animate. */
  animated: readonly string[]
}

export interface WrittenMaterial {
  material: GltfMaterial
  /** How many sets of uvs its textures read. */
  uvSets: number
}

const [GREEN, BLUE, ALPHA] = [1, 2, 3]

/** Drops what has no alpha at all. */
const LEAST_CUTOFF = 1 / 512

function blendingPaints(material: Material): Recipe['paints'] {
  const kind = otherBlending(material)
  return kind ? [kind] : []
}

function setAlphaMode(material: Material, { alpha }: MaterialUse, to: GltfMaterial): void {
  const { alphaTest, opacity } = material
  // A cut-out that is marked transparent as well is still a cut-out.
  const isBlend =
    isSeeThrough(material, alpha) && !(alphaTest >= 0.5 && opacity === 1 && isOrdinary(material))
  if (isBlend) to.setAlphaMode('BLEND')
  else if (alphaTest > 0 || alpha === 0) to.setAlphaMode('MASK').setAlphaCutoff(alphaTest || LEAST_CUTOFF)
}

function noteOmissions(material: Surface, textures: Textures, output: Output): void {
  const name = material.name || material.type
  const hasOwnShader =
    'isShaderMaterial' in material || material.onBeforeCompile !== Material.prototype.onBeforeCompile
  if (isToon(material) || 'isMeshToonMaterial' in material)
    output.omit('has plain lit materials, with no outlines, in place of toon ones', name)
  else if (
    hasOwnShader ||
    /^Mesh(Normal|Matcap|Depth)/.test(material.type) ||
    Reflect.get(material, 'colorNode')
  )
    output.omit('has plain materials in place of shaders', name)
  if (!isOrdinary(material)) output.omit('has alpha blending in place of other kinds', name)
  if (!material.depthTest) output.omit('tests depth for materials that do not', name)
  if (Reflect.get(material, 'wireframe')) output.omit('has solid materials in place of wireframes', name)
  for (const slot of Object.keys(material))
    if (textures.get(slot) && !textures.taken.has(slot))
      output.omit(`leaves out the ${slot} of materials`, name)
}

async function writeLighting(
  material: Surface,
  use: MaterialUse,
  to: GltfMaterial,
  textures: Textures,
  output: Output,
): Promise<void> {
  const { emissive, emissiveStrength, metallic } = factorsOf(material)
  to.setEmissiveFactor(emissive)
  if (emissiveStrength !== 1 || use.animated.some((path) => path.endsWith('emissiveStrength'))) {
    const strength = output.document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength()
    to.setExtension(strength.extensionName, strength.setEmissiveStrength(emissiveStrength))
  }
  await textures.write('emissiveMap', (image) => to.setEmissiveTexture(image).getEmissiveTextureInfo(), {
    isColor: true,
    paints: textures.get('emissiveMap') === textures.get('map') ? blendingPaints(material) : [],
  })
  await textures.write('aoMap', (image) =>
    to
      .setOcclusionStrength(clamp01(material.aoMapIntensity ?? 1))
      .setOcclusionTexture(image)
      .getOcclusionTextureInfo(),
  )

  // Without tangents, three takes green to point the way that v counts, and glTF to point up the image.
  const { x = 1, y = 1 } = material.normalScale ?? {}
  const isUp = x * y >= 0 === (use.hasTangents || countsUpwards(material))
  await textures.write(
    'normalMap',
    (image) => to.setNormalScale(x).setNormalTexture(image).getNormalTextureInfo(),
    {
      paints: isUp ? [] : ['flipGreen'],
    },
  )

  const [rough, metal] = ['roughnessMap', 'metalnessMap'].map((slot) => textures.get(slot)?.source)
  const isPacked = rough === metal || (!metal && metallic === 0)
  if (isPacked) textures.taken.add('metalnessMap')
  await textures.write(
    isPacked ? 'roughnessMap' : { roughnessMap: [[GREEN, GREEN]], metalnessMap: [[BLUE, BLUE]] },
    (image) => to.setMetallicRoughnessTexture(image).getMetallicRoughnessTextureInfo(),
  )
  await writePhysical(material, to, textures, output)
}

/** Writes the glTF material that is nearest to one of three's. */
export async function writeMaterial(
  material: Surface,
  use: MaterialUse,
  output: Output,
  images: Images,
): Promise<WrittenMaterial> {
  const { baseColor, metallic, roughness } = factorsOf(material, use.alpha)
  const textures = new Textures(material, output, images)
  const to = output.document
    .createMaterial(material.name)
    .setBaseColorFactor(baseColor)
    .setMetallicFactor(metallic)
    .setRoughnessFactor(roughness)
    .setDoubleSided(material.side === DoubleSide)
    .setExtras(extrasOf(material))
  setAlphaMode(material, use, to)

  await textures.write(
    { map: undefined, alphaMap: [[GREEN, ALPHA]] },
    (image) => to.setBaseColorTexture(image).getBaseColorTextureInfo(),
    {
      isColor: true,
      paints: blendingPaints(material),
      isMoved: use.animated.some((path) => path.includes('Texture')),
    },
  )
  if (isUnlit(material)) {
    const unlit = output.document.createExtension(KHRMaterialsUnlit).createUnlit()
    to.setExtension(unlit.extensionName, unlit)
  } else await writeLighting(material, use, to, textures, output)
  noteOmissions(material, textures, output)
  return { material: to, uvSets: textures.uvSets }
}
