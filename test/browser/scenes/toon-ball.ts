import {
  BackSide,
  Color,
  DataTexture,
  LinearFilter,
  Mesh,
  RepeatWrapping,
  SphereGeometry,
  Vector2,
} from 'three'
import { ToonMaterial } from '../../../src/three/loading/gltf/vrm/toon-material'

/** A smooth pattern that differs in each channel, and for each seed. */
function pattern(seed: number, least = 0) {
  const texels = new Uint8Array(64).map((_, i) =>
    i % 4 === 3 ? 255 : least + (((i + seed) * 97) % (256 - least)),
  )
  const filters = {
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
  }
  const texture = Object.assign(new DataTexture(texels, 4, 4), filters, { needsUpdate: true })
  texture.offset.set(0.1 * seed, 0.05)
  return texture
}

/**
 * A sphere with an outline, whose material uses all that MToon has. It has a normal map or else turned textures, since
 * three's two renderers take a turned normal map's tangents differently.
 */
export function toonBall(isBumpy: boolean) {
  const material = new ToonMaterial({
    ...{ color: new Color(0.5, 0.4, 0.3), map: pattern(1, 64) },
    ...{ emissive: new Color(0.1, 0, 0.1), emissiveMap: pattern(3) },
    ...{
      shadeColorFactor: new Color(0.1, 0.2, 0.7),
      shadeMultiplyTexture: pattern(4, 128),
      shadingToonyFactor: 0.7,
    },
    ...{ shadingShiftFactor: -0.2, shadingShiftTexture: pattern(5), shadingShiftTextureScale: 0.4 },
    ...{
      matcapFactor: new Color(0.2, 0.1, 0.1),
      matcapTexture: pattern(6),
      rimMultiplyTexture: pattern(7, 128),
    },
    ...{
      parametricRimColorFactor: new Color(0, 0.8, 0),
      parametricRimFresnelPowerFactor: 3,
      rimLightingMixFactor: 0.6,
    },
    ...{
      outlineWidthMode: 'worldCoordinates',
      outlineWidthFactor: 0.1,
      outlineWidthMultiplyTexture: pattern(8),
    },
    ...{
      outlineColorFactor: new Color('red'),
      outlineLightingMixFactor: 0.5,
      uvAnimationMaskTexture: pattern(9),
    },
    ...(isBumpy
      ? { normalMap: pattern(2, 100), normalScale: new Vector2(0.5, 0.5) }
      : { uvAnimationScrollXOffset: 0.2, uvAnimationRotationPhase: 0.4 }),
  })
  const outline = Object.assign(material.clone(), { isOutline: true, side: BackSide, normalMap: null })
  const geometry = new SphereGeometry()
  for (const index of [0, 1]) geometry.addGroup(0, geometry.index!.count, index)
  return new Mesh(geometry, [material, outline])
}
