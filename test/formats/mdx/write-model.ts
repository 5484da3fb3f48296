import { generateMDL, generateMDX, parseMDL, type model as war3 } from 'war3-model'

export const encode = (text: string) => new TextEncoder().encode(text)

interface Parts {
  version?: number
  sequences?: string
  textures?: string
  material?: string
  skin?: string
  nodes?: string
  pivots?: string
  more?: string
}

/** MDL text for one triangle on one bone, with any of its parts replaced. */
export function triangle({
  version = 800,
  sequences = 'Anim "Stand" { Interval { 1000, 2000 }, }',
  textures = 'Bitmap { Image "", }',
  material = 'Layer { FilterMode None, static TextureID 0, }',
  skin = 'VertexGroup { 0, 0, 0, } Groups 1 1 { Matrices { 0 }, }',
  nodes = 'Bone "Root" { ObjectId 0, }',
  pivots = '{ 0, 0, 0 },',
  more = '',
}: Parts = {}) {
  return `Version { FormatVersion ${version}, }
Model "Triangle" { BlendTime 150, }
Sequences 1 { ${sequences} }
Textures 1 { ${textures} }
Materials 1 { Material { ${material} } }
Geoset {
  Vertices 3 { { 2, 0, 0 }, { 2, 1, 0 }, { 2, 0, 1 }, }
  Normals 3 { { 1, 0, 0 }, { 1, 0, 0 }, { 1, 0, 0 }, }
  TVertices 3 { { 0, 0 }, { 1, 0 }, { 0, 1 }, }
  Faces 1 3 { Triangles { { 0, 1, 2 }, } }
  ${skin}
  MaterialID 0,
}
${nodes}
PivotPoints ${pivots.split('{').length - 1} { ${pivots} }
${more}
`
}

/** The same model as MDX, written by war3-model, after any change to the parsed form. */
export function toMdx(source: string | war3.Model, change?: (model: war3.Model) => void) {
  const model = typeof source === 'string' ? parseMDL(source) : source
  // The writer insists on extents.
  for (const part of [model.Info, ...model.Sequences, ...model.Geosets]) {
    part.MinimumExtent ??= new Float32Array(3)
    part.MaximumExtent ??= new Float32Array(3)
  }
  change?.(model)
  return new Uint8Array(generateMDX(model))
}

export const toMdl = (model: war3.Model) => encode(generateMDL(model))

/** A model with `times` copies of each node and geoset, and so of nearly all its bytes. */
export function enlarge(model: war3.Model, times: number): war3.Model {
  const large = structuredClone(model)
  const kinds = [
    'Bones',
    'Helpers',
    'Attachments',
    'EventObjects',
    'CollisionShapes',
    'ParticleEmitters2',
  ] as const
  for (let i = 1; i < times; i++) {
    const copy = structuredClone(model)
    const first = large.PivotPoints.length
    for (const kind of kinds) {
      for (const node of copy[kind]) {
        node.ObjectId += first
        if (typeof node.Parent === 'number') node.Parent += first
        large.Nodes[node.ObjectId] = node
        ;(large[kind] as war3.Node[]).push(node)
      }
    }
    for (const geoset of copy.Geosets) geoset.Groups = geoset.Groups.map((ids) => ids.map((id) => id + first))
    for (const animation of copy.GeosetAnims) animation.GeosetId += large.Geosets.length
    large.PivotPoints.push(...copy.PivotPoints)
    large.Geosets.push(...copy.Geosets)
    large.GeosetAnims.push(...copy.GeosetAnims)
  }
  return large
}
