import type { model as war3 } from 'war3-model'
import { checkLimit, MAX_BONES } from '../../core/limits'
import type { MaterialData, MeshData, NodeData } from '../model-data'
import { toLinear } from '../srgb'
import { turnEach } from './axes'
import type { Materials } from './materials'
import type { Skins } from './skins'
import { damagedIn, lookUp, type Source } from './source'
import type { Timeline } from './timeline'
import { isTrack, type Track } from './tracks'

/** What geosets are added to, and made with. */
export interface Parts {
  source: Source
  nodes: NodeData[]
  timeline: Timeline
  skins: Skins
  materials: Materials
}

type Shape = Pick<MeshData, 'positions' | 'normals' | 'indices'>

const clamp = (value: number): number => Math.min(1, Math.max(0, value))

function readShape(file: string, place: string, { Vertices, Normals, Faces }: war3.Geoset): Shape {
  const count = Vertices.length / 3
  const lost = Vertices.findIndex((value) => !Number.isFinite(value))
  if (lost >= 0) throw damagedIn(file, place, `vertex ${Math.floor(lost / 3)} holds ${Vertices[lost]}`)
  const stray = Faces.find((index) => index >= count)
  if (stray !== undefined) throw damagedIn(file, place, `a face uses vertex ${stray}, and it has ${count}`)
  if (Faces.length % 3 !== 0)
    throw damagedIn(file, place, `its ${Faces.length} corners do not make whole triangles`)
  const usable =
    Normals?.length === Vertices.length && Normals.every(Number.isFinite) && Normals.some(Boolean)
  return { positions: turnEach(Vertices), normals: usable ? turnEach(Normals) : undefined, indices: Faces }
}

/** The geoset's UV sets that cover all of its vertices, by their index. */
function readUvs({ Vertices, TVertices }: war3.Geoset): (Float32Array | undefined)[] {
  const length = (Vertices.length / 3) * 2
  return TVertices.map((set) =>
    set.length < length
      ? undefined
      : set.subarray(0, length).map((value) => (Number.isFinite(value) ? value : 0)),
  )
}

/** At rest a node is as opaque as when the model stands, which hides corpses and portrait backdrops. */
function setAlpha({ nodes, timeline }: Parts, target: number, place: string, alpha: unknown): void {
  const convert: Track['convert'] = (value, slope) => [slope ? value[0] : clamp(value[0])]
  const rest = isTrack(alpha)
    ? timeline.addTrack({
        target,
        property: 'alpha',
        place: `the alpha of ${place}`,
        keys: alpha,
        convert,
        fallback: [1],
      })?.[0]
    : alpha
  if (typeof rest === 'number' && rest < 1) nodes[target].alpha = clamp(rest)
}

function tint(
  { timeline }: Parts,
  target: number,
  place: string,
  material: MaterialData,
  color: war3.GeosetAnim['Color'],
): void {
  const fallback = Array.from(material.color ?? [1, 1, 1])
  const convert: Track['convert'] = (value, slope) =>
    fallback.map((base, c) => base * (slope ? value[c] : toLinear(value[c] || 0)))
  material.color = isTrack(color)
    ? timeline.addTrack({
        target,
        property: 'material.color',
        place: `the colour of ${place}`,
        keys: color,
        convert,
        fallback,
      })
    : convert(color, false)
}

function addGeoset(
  parts: Parts,
  geoset: war3.Geoset,
  index: number,
  animation: war3.GeosetAnim | undefined,
): void {
  const { source, nodes, skins, materials } = parts
  const place = `geoset ${index}`
  const id = geoset.MaterialID ?? 0
  const {
    Layers,
    Shader,
    PriorityPlane = 0,
  } = lookUp(source.file, place, 'material', source.model.Materials, id)
  // The further layers of a Reforged shader are its normal, roughness and other maps, and not further passes.
  const layers =
    Layers.length === 0 ? [{ CoordId: 0 }] : /^Shader_HD/i.test(Shader ?? '') ? [Layers[0]] : Layers
  checkLimit(`The number of nodes and layers in "${source.file}"`, nodes.length + layers.length, MAX_BONES)
  const shape = { ...readShape(source.file, place, geoset), skin: skins.read(geoset, place) }
  const uvs = readUvs(geoset)
  const name = geoset.Name || `Geoset ${index}`
  const group = nodes.push({ name, parent: -1 }) - 1
  setAlpha(parts, group, place, animation?.Alpha)
  const color = animation?.Color
  const tinted = color && (isTrack(color) || color.some((value) => value !== 1))
  let order = 0

  layers.forEach((layer: war3.Layer, i) => {
    const layerPlace = `layer ${i} of material ${id}`
    const alone = layers.length === 1 && (layer.Alpha ?? 1) === 1
    const target = alone ? group : nodes.push({ name: `${name} layer ${i}`, parent: group }) - 1
    const material = tinted ? materials.create(layer, layerPlace) : materials.shared(layer, layerPlace)
    if (!alone) setAlpha(parts, target, layerPlace, layer.Alpha)
    if (tinted) tint(parts, target, place, material, color)
    // Layers painted over a solid one are part of its surface, so they go before whatever is see-through.
    if (i === 0) order = material.blending !== 'opaque' ? PriorityPlane : layers.length > 1 ? -1 : 0
    const renderOrder = order + i / layers.length
    nodes[target].mesh = { ...shape, uvs: uvs[layer.CoordId] ?? uvs[0], material, renderOrder }
  })
}

/** Adds a node for each geoset of the finest level of detail, with a mesh for each layer of its material. */
export function addGeosets(parts: Parts): void {
  const { file, model } = parts.source
  const animations = new Map<war3.Geoset, war3.GeosetAnim>()
  model.GeosetAnims.forEach((animation, i) => {
    const id = animation.GeosetId ?? -1
    if (id !== -1)
      animations.set(lookUp(file, `geoset animation ${i}`, 'geoset', model.Geosets, id), animation)
  })
  model.Geosets.forEach((geoset, i) => {
    if (!geoset.Faces?.length || (geoset.LevelOfDetail ?? 0) > 0) return
    if (!geoset.Vertices) throw damagedIn(file, `geoset ${i}`, 'it has faces and no vertices')
    addGeoset(parts, geoset, i, animations.get(geoset))
  })
}
