import { mat4 } from 'gl-matrix'
import { warnOfTexture, warnOfUnreadable } from '../../lost-texture'
import type { TextureData } from '../../model-data'
import { isAnimated } from '../animation/targets'
import type { Appearance, Texture, VertexBuffer } from '../file/objects'
import { converted, toTextureRotation } from '../units'
import { addTargets, once, warnOfOmission, type Conversion } from './conversion'
import { toUvs } from './geometry'

interface Mapping {
  texture: Texture
  map: TextureData
  uvs: Float32Array
  /** Whether the image's colours show as they are, whatever the light and the material. */
  replaces: boolean
}

/** The parts of a texture's transform that never change go into the uvs, where they can be exact. */
function splitTransform(texture: Texture): { baked: mat4; live: Partial<TextureData> } {
  const { translation, orientation, scale } = texture
  const baked = mat4.identity([])
  const live: Partial<TextureData> = {}
  if (isAnimated(texture, 'translation', 'orientation', 'scale')) {
    live.offset = [translation[0], translation[1]]
    live.rotation = converted(toTextureRotation, ...orientation)[0]
  } else mat4.fromRotationTranslation(baked, orientation, translation)
  if (isAnimated(texture, 'scale')) live.repeat = [scale[0], scale[1]]
  else mat4.scale(baked, baked, scale)
  return { baked: texture.matrix ? mat4.multiply(baked, baked, texture.matrix) : baked, live }
}

/** The first texture of an appearance, if it has an image and the mesh has coordinates for it. */
export function toMapping(
  conversion: Conversion,
  { textures }: Appearance,
  vertices: VertexBuffer,
): Mapping | undefined {
  const unit = textures.findIndex(Boolean)
  const texture = textures[unit]
  if (!texture) return undefined
  const { image, blending, wrap, nearest } = texture
  const coordinates = vertices.uvs[unit]
  if (textures.slice(unit + 1).some(Boolean)) warnOfOmission(conversion, 'a second texture on a surface')
  if (blending === 'add' || blending === 'blend') {
    conversion.warn(`A texture of "${conversion.file}" has the function "${blending}". It modulates instead.`)
  }
  const context = { name: conversion.file, warn: conversion.warn }
  if (image.kind === 'missing' && image.failure)
    return void warnOfUnreadable(context, image.path, image.failure)
  if (image.kind === 'missing') return void warnOfTexture(context, image.path)
  if (!image.texture || !coordinates) {
    return void warnOfTexture(
      context,
      `object ${texture.number}`,
      coordinates ? 'is blank' : 'has no coordinates',
    )
  }

  const { baked, live } = splitTransform(texture)
  return {
    texture,
    map: { ...image.texture, ...live, wrap, nearest },
    uvs: once(conversion, `uvs ${vertices.label} ${unit} ${baked.toString()}`, () =>
      toUvs(coordinates, baked),
    ),
    replaces: (blending === 'replace' || blending === 'decal') && !image.alphaOnly,
  }
}

export function addTextureTargets(conversion: Conversion, texture: Texture, node: number): void {
  addTargets(conversion, texture, node, {
    translation: { property: 'material.map.offset', rest: texture.translation, size: 2 },
    scale: { property: 'material.map.repeat', rest: texture.scale, size: 2 },
    orientation: {
      property: 'material.map.rotation',
      rest: texture.orientation,
      size: 1,
      convert: toTextureRotation,
    },
  })
}
