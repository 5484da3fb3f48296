import type { Light, Material, Mesh, PerspectiveCamera, PointLight, SpotLight } from 'three'
import type { Part } from '../../three/meshes/part'
import { materialsOf } from '../../three/properties/private-copies'
import { isSeeThrough } from '../gltf/blending'
import { factorsOf, isUnlit, type Surface } from '../gltf/factors'
import { isPunctual, lensOf, lightFactorsOf } from '../gltf/lights-and-cameras'
import { countMorphs } from '../gltf/meshes'
import { uvTransformOf } from '../gltf/uv-transform'
import { VALUE_TOLERANCE, type Probe } from '../keys/probe'

/** One of a part's values, in glTF's terms. */
export interface PartProbe extends Probe {
  readonly part: Part
  /** What has the value. A number is the slot of one of its materials. */
  readonly owner: 'node' | 'light' | 'camera' | number
  /** The rest of the JSON pointer. */
  readonly path: string
}

export const VISIBLE = 'extensions/KHR_node_visibility/visible'
const TRANSFORM = 'pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform'

/** The properties of channels that these probes carry over. */
export const WRITTEN =
  /^(visible|alpha|color|intensity|distance|angle|penumbra|fov|near|far|material\.(\d+\.)?(color|opacity|emissive|emissiveIntensity|metalness|roughness|shininess|map\.(offset|repeat|rotation|center)))(\.[rgbxy])?$/

type Values = Record<string, number | readonly number[]>

function materialValues(material: Surface, alpha: number): Values {
  const { baseColor, emissive, emissiveStrength, metallic, roughness } = factorsOf(material, alpha)
  const transform = material.map?.isTexture && uvTransformOf(material.map, material)
  return {
    'pbrMetallicRoughness/baseColorFactor': baseColor,
    ...(!isUnlit(material) && {
      'pbrMetallicRoughness/metallicFactor': metallic,
      'pbrMetallicRoughness/roughnessFactor': roughness,
      emissiveFactor: emissive,
      'extensions/KHR_materials_emissive_strength/emissiveStrength': emissiveStrength,
    }),
    ...(transform && {
      [`${TRANSFORM}/offset`]: transform.offset,
      [`${TRANSFORM}/rotation`]: transform.rotation,
      [`${TRANSFORM}/scale`]: transform.scale,
    }),
  }
}

function lightValues(light: Light): Values {
  const { color, intensity, range, inner, outer } = lightFactorsOf(light as PointLight | SpotLight)
  const cone = 'isSpotLight' in light && { 'spot/innerConeAngle': inner, 'spot/outerConeAngle': outer }
  return { color, intensity, ...(range > 0 && { range }), ...cone }
}

function cameraValues(camera: PerspectiveCamera): Values {
  const { yfov, znear, zfar } = lensOf(camera)
  return { 'perspective/yfov': yfov, 'perspective/znear': znear, 'perspective/zfar': zfar }
}

function toProbes(part: Part, owner: PartProbe['owner'], read: () => Values): PartProbe[] {
  let values = read()
  return Object.entries(values).map(([path, rest], i) => ({
    part,
    owner,
    path,
    kind: path === VISIBLE ? 'step' : 'numbers',
    rest: [rest].flat(),
    tolerance: VALUE_TOLERANCE,
    read(out, at) {
      // Probes are read in order, so the first works out the values for all.
      if (i === 0) values = read()
      out.set([values[path] ?? rest].flat(), at)
    },
  }))
}

function materialProbes(part: Part, material: Material, slot: number): PartProbe[] {
  const fades = isSeeThrough(material, part.alpha)
  const startsHidden = part.alpha === 0
  const alpha = (): number => (fades ? part.alpha : Number(!startsHidden || part.alpha > 0))
  return toProbes(part, slot, () => materialValues(materialsOf(part.object)[slot], alpha()))
}

/** The part's morph weights, if it has any. The character must be at rest. */
export function weightProbes(part: Part): PartProbe[] {
  const count = countMorphs(part)
  const read = (): Values => ({
    weights: Array.from((part.object as Mesh).morphTargetInfluences!).slice(0, count),
  })
  return count > 0 ? toProbes(part, 'node', read) : []
}

/** All else that KHR_animation_pointer can move of it. The character must be at rest. */
export function pointerProbes(part: Part): PartProbe[] {
  const { object } = part
  return [
    ...toProbes(part, 'node', () => ({ [VISIBLE]: Number(part.alpha > 0) })),
    ...materialsOf(part.source).flatMap((material, slot) => materialProbes(part, material, slot)),
    ...(isPunctual(object) ? toProbes(part, 'light', () => lightValues(object)) : []),
    ...('isPerspectiveCamera' in object
      ? toProbes(part, 'camera', () => cameraValues(object as PerspectiveCamera))
      : []),
  ]
}
