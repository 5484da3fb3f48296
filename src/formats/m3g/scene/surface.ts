import type { MaterialData, MeshData } from '../../model-data'
import type { Appearance, VertexBuffer } from '../file/objects'
import { clampTo, converted, toLinear } from '../units'
import { addTargets, once, warnOfOmission, type Conversion } from './conversion'
import { toColors } from './geometry'
import { addTextureTargets, toMapping } from './texture'

const WHITE = [1, 1, 1, 1]

/** How a submesh looks. Also makes targets of the tracks that change that. */
export function toSurface(
  conversion: Conversion,
  appearance: Appearance,
  vertices: VertexBuffer,
  node: number,
): Pick<MeshData, 'material' | 'uvs' | 'colors' | 'renderOrder'> {
  const { material, compositing, polygons } = appearance
  const mapping = toMapping(conversion, appearance, vertices)
  const replaced = mapping?.replaces ?? false
  const lit = replaced ? undefined : material
  // The base colour is the material's, else each vertex's, else the vertex buffer's default.
  const own = material && !material.tracksVertexColor ? material : undefined
  const colors = own ? undefined : vertices.colors
  const source = own ?? (colors ? undefined : vertices)
  const base = own?.diffuse ?? (colors ? WHITE : vertices.color)

  if (appearance.fog) warnOfOmission(conversion, 'fog')
  if (mapping) addTextureTargets(conversion, mapping.texture, node)
  if (source) {
    const color = { property: 'material.color', rest: base.slice(0, 3), convert: toLinear }
    addTargets(conversion, source, node, {
      alpha: { property: 'material.opacity', rest: [base[3]], convert: clampTo(0, 1) },
      ...(!replaced && { [own ? 'diffuse color' : 'color']: color }),
    })
  }
  if (lit) {
    addTargets(conversion, lit, node, {
      'emissive color': { property: 'material.emissive', rest: lit.emissive, convert: toLinear },
      'specular color': { property: 'material.specular', rest: lit.specular, convert: toLinear },
      shininess: { property: 'material.shininess', rest: [lit.shininess], convert: clampTo(0, 128) },
    })
  }

  const key = `material ${appearance.label} ${source?.label} ${mapping !== undefined}`
  const toMaterial = (): MaterialData => ({
    color: converted(toLinear, ...(replaced ? WHITE : base)),
    opacity: base[3],
    unlit: !lit,
    emissive: lit && converted(toLinear, ...lit.emissive),
    specular: lit && converted(toLinear, ...lit.specular),
    shininess: lit?.shininess,
    map: mapping?.map,
    side: polygons?.side,
    blending: compositing?.blending ?? 'opaque',
    alphaTest: compositing?.alphaTest,
    depthTest: compositing?.depthTest,
    depthWrite: compositing?.depthWrite,
  })
  return {
    material: once(conversion, key, toMaterial),
    uvs: mapping?.uvs,
    colors:
      colors && !replaced ? once(conversion, `colors ${colors.label}`, () => toColors(colors)) : undefined,
    renderOrder: appearance.layer,
  }
}
