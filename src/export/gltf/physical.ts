import type { ExtensionProperty, Material as GltfMaterial } from '@gltf-transform/core'
import {
  KHRMaterialsAnisotropy,
  KHRMaterialsClearcoat,
  KHRMaterialsDispersion,
  KHRMaterialsIOR,
  KHRMaterialsIridescence,
  KHRMaterialsSheen,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsVolume,
} from '@gltf-transform/extensions'
import type { MeshPhysicalMaterial } from 'three'
import { clamp01, rgbOf, type Surface } from './factors'
import type { Output } from './output'
import type { Textures } from './textures'

/** What glTF's default material reflects, seen straight on. */
const REFLECTANCE = 0.04

/** Writes what a lit material has besides glTF's core, each as its KHR_materials extension. */
export async function writePhysical(
  material: Surface,
  written: GltfMaterial,
  textures: Textures,
  { document }: Output,
): Promise<void> {
  const attach = <Property extends ExtensionProperty>(property: Property): Property => {
    written.setExtension(property.extensionName, property)
    return property
  }
  const addSpecular = () => attach(document.createExtension(KHRMaterialsSpecular).createSpecular())
  if (material.roughness === undefined) {
    // Phong's highlight has a colour, and Lambert and toon shading have none.
    const color = material.specular?.isColor ? rgbOf(material.specular, 1 / REFLECTANCE) : undefined
    if (!color?.some(Boolean)) return void addSpecular().setSpecularFactor(0)
    const specular = addSpecular().setSpecularColorFactor(color)
    return textures.write(
      'specularMap',
      (image) => specular.setSpecularColorTexture(image).getSpecularColorTextureInfo(),
      { isColor: true },
    )
  }
  if (material.clearcoat === undefined) return

  const from = material as MeshPhysicalMaterial
  if (from.ior !== 1.5)
    attach(document.createExtension(KHRMaterialsIOR).createIOR()).setIOR(Math.max(1, from.ior))
  if (
    from.specularIntensity !== 1 ||
    from.specularColor.toArray().some((n) => n !== 1) ||
    from.specularIntensityMap ||
    from.specularColorMap
  ) {
    const to = addSpecular()
      .setSpecularFactor(clamp01(from.specularIntensity))
      .setSpecularColorFactor(from.specularColor.toArray([0, 0, 0]) as [number, number, number])
    await textures.write('specularIntensityMap', (image) =>
      to.setSpecularTexture(image).getSpecularTextureInfo(),
    )
    await textures.write(
      'specularColorMap',
      (image) => to.setSpecularColorTexture(image).getSpecularColorTextureInfo(),
      { isColor: true },
    )
  }
  if (from.clearcoat > 0) {
    const to = attach(document.createExtension(KHRMaterialsClearcoat).createClearcoat())
      .setClearcoatFactor(clamp01(from.clearcoat))
      .setClearcoatRoughnessFactor(clamp01(from.clearcoatRoughness))
      .setClearcoatNormalScale(from.clearcoatNormalScale.x)
    await textures.write('clearcoatMap', (image) => to.setClearcoatTexture(image).getClearcoatTextureInfo())
    await textures.write('clearcoatRoughnessMap', (image) =>
      to.setClearcoatRoughnessTexture(image).getClearcoatRoughnessTextureInfo(),
    )
    await textures.write('clearcoatNormalMap', (image) =>
      to.setClearcoatNormalTexture(image).getClearcoatNormalTextureInfo(),
    )
  }
  if (from.sheen > 0) {
    const to = attach(document.createExtension(KHRMaterialsSheen).createSheen())
      .setSheenColorFactor(rgbOf(from.sheenColor, from.sheen))
      .setSheenRoughnessFactor(clamp01(from.sheenRoughness))
    await textures.write(
      'sheenColorMap',
      (image) => to.setSheenColorTexture(image).getSheenColorTextureInfo(),
      { isColor: true },
    )
    await textures.write('sheenRoughnessMap', (image) =>
      to.setSheenRoughnessTexture(image).getSheenRoughnessTextureInfo(),
    )
  }
  if (from.iridescence > 0) {
    // Older releases of three have the range alone, and newer ones warn of its use.
    const [thinnest, thickest] =
      from.iridescenceThicknessMinimum === undefined
        ? from.iridescenceThicknessRange
        : [from.iridescenceThicknessMinimum, from.iridescenceThicknessMaximum]
    const to = attach(document.createExtension(KHRMaterialsIridescence).createIridescence())
      .setIridescenceFactor(clamp01(from.iridescence))
      .setIridescenceIOR(Math.max(1, from.iridescenceIOR))
      .setIridescenceThicknessMinimum(thinnest)
      .setIridescenceThicknessMaximum(thickest)
    await textures.write('iridescenceMap', (image) =>
      to.setIridescenceTexture(image).getIridescenceTextureInfo(),
    )
    await textures.write('iridescenceThicknessMap', (image) =>
      to.setIridescenceThicknessTexture(image).getIridescenceThicknessTextureInfo(),
    )
  }
  if (from.anisotropy > 0) {
    const to = attach(document.createExtension(KHRMaterialsAnisotropy).createAnisotropy())
      .setAnisotropyStrength(clamp01(from.anisotropy))
      .setAnisotropyRotation(from.anisotropyRotation)
    await textures.write('anisotropyMap', (image) =>
      to.setAnisotropyTexture(image).getAnisotropyTextureInfo(),
    )
  }
  if (!(from.transmission > 0)) return

  const transmission = attach(document.createExtension(KHRMaterialsTransmission).createTransmission())
  transmission.setTransmissionFactor(clamp01(from.transmission))
  await textures.write('transmissionMap', (image) =>
    transmission.setTransmissionTexture(image).getTransmissionTextureInfo(),
  )
  if (!(from.thickness > 0)) return
  const volume = attach(document.createExtension(KHRMaterialsVolume).createVolume())
    .setThicknessFactor(from.thickness)
    .setAttenuationColor(rgbOf(from.attenuationColor))
    .setAttenuationDistance(from.attenuationDistance || Infinity)
  await textures.write('thicknessMap', (image) => volume.setThicknessTexture(image).getThicknessTextureInfo())
  if (from.dispersion > 0)
    attach(document.createExtension(KHRMaterialsDispersion).createDispersion()).setDispersion(from.dispersion)
}
