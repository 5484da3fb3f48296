import type { Mesh as GltfMesh, Material as GltfMaterial, Primitive } from '@gltf-transform/core'
import type { BufferGeometry, Mesh } from 'three'
import { remember } from '../../core/remember'
import type { Part } from '../../three/meshes/part'
import type { Skin } from '../../three/model/skin'
import { materialsOf } from '../../three/properties/private-copies'
import type { SkinPoses } from './best-four'
import { listDraws, type Draw } from './draws'
import type { Surface } from './factors'
import { Images } from './images'
import { writeMaterial, type WrittenMaterial } from './materials'
import type { Output } from './output'
import { countsUpwards } from './uv-transform'
import { Vertices } from './vertices'

const UV_SETS = ['uv', 'uv1', 'uv2', 'uv3']
const KNOWN = /^(position|normal|tangent|color|uv[1-3]?|skinIndex|skinWeight|(joints|weights)_\d+)$/

/** How many morph targets an object's glTF mesh has. */
export function countMorphs({ source }: Part): number {
  const { geometry, morphTargetInfluences = [] } = source as Partial<Mesh>
  const targets =
    geometry?.morphAttributes.position ?? (geometry?.attributes.normal && geometry.morphAttributes.normal)
  return Math.min(targets?.length ?? 0, morphTargetInfluences.length)
}

/** Writes parts as glTF meshes, which share what the parts share. */
export class Meshes {
  readonly #output: Output
  readonly #images: Images
  readonly #vertices: Vertices
  readonly #materials = new Map<string, Promise<WrittenMaterial>>()
  readonly #meshes = new Map<string, GltfMesh>()
  readonly #skinPoses: Map<Skin, SkinPoses>

  constructor(output: Output, skinPoses: Map<Skin, SkinPoses>) {
    this.#skinPoses = skinPoses
    this.#output = output
    this.#images = new Images(output)
    this.#vertices = new Vertices(output)
  }

  /**
   * Gives the mesh, unless the part draws nothing, and its materials by slot. `animated` lists the pointers that clips
   * have into each of those.
   */
  async write(
    part: Part,
    animated: (slot: number) => string[],
  ): Promise<{ mesh?: GltfMesh; materials: GltfMaterial[] }> {
    const object = part.object as Mesh
    const { geometry } = part.source as Mesh
    const surfaces: Surface[] = materialsOf(object)
    const draws = listDraws(object)
    const written: WrittenMaterial[] = []
    if (draws.length === 0) return { materials: [] }
    for (const { slot } of draws) {
      const use = {
        hasTangents: geometry.hasAttribute('tangent'),
        alpha: part.alpha,
        animated: animated(slot),
      }
      // A clip moves one part's material, and leaves the other parts that share it alone.
      const key = `${surfaces[slot].uuid} ${use.alpha} ${use.hasTangents && !!surfaces[slot].normalMap} ${use.animated.length && part.node}`
      written[slot] = await remember(this.#materials, key, () =>
        writeMaterial(surfaces[slot], use, this.#output, this.#images),
      )
    }

    const materials = written.map(({ material }) => material)
    const all = this.#output.document.getRoot().listMaterials()
    const weights = Array.from((part.source as Mesh).morphTargetInfluences ?? []).slice(0, countMorphs(part))
    const joints = part.palette?.skin.joints.length
    const key = `${geometry.uuid} ${draws[0].mode} ${materials.map((each) => all.indexOf(each))} ${joints} ${weights}`
    const mesh = remember(this.#meshes, key, () => {
      const mesh = this.#output.document.createMesh(geometry.name || object.name).setWeights(weights)
      for (const draw of draws)
        mesh.addPrimitive(this.#primitive(part, draw, surfaces[draw.slot], written[draw.slot]))
      return mesh
    })
    for (const name of Object.keys(geometry.attributes))
      if (!KNOWN.test(name)) this.#output.omit('leaves out vertex attributes', name)
    if (geometry.morphAttributes.color)
      this.#output.omit('leaves out the morphed colours of meshes', object.name)
    return { mesh, materials }
  }

  #primitive(part: Part, draw: Draw, surface: Surface, { material, uvSets }: WrittenMaterial): Primitive {
    const { geometry, name } = part.source as Mesh
    const vertices = this.#vertices
    const { count } = geometry.attributes.position
    const primitive = this.#output.document
      .createPrimitive()
      .setMode(draw.mode)
      .setMaterial(material)
      .setAttribute('POSITION', vertices.attribute(geometry, 'position', 3))
    if (draw.indices.length !== count || draw.indices.some((vertex, i) => vertex !== i))
      primitive.setIndices(
        this.#output.accessor('SCALAR', (count > 65_535 ? Uint32Array : Uint16Array).from(draw.indices)),
      )
    // In glTF, a mesh with no normals is shaded flat.
    if (geometry.hasAttribute('normal') && !surface.flatShading) {
      primitive.setAttribute(
        'NORMAL',
        vertices.attribute(geometry, 'normal', 3, draw.isReversed ? 'reversedNormal' : 'normal'),
      )
      if (geometry.hasAttribute('tangent'))
        primitive.setAttribute('TANGENT', vertices.attribute(geometry, 'tangent', 4, 'tangent'))
    }
    if (geometry.hasAttribute('color') && surface.vertexColors) {
      const size = geometry.attributes.color.itemSize === 4 ? 4 : 3
      primitive.setAttribute('COLOR_0', vertices.attribute(geometry, 'color', size, 'color'))
    }
    const sets = Math.max(uvSets, UV_SETS.findLastIndex((set) => geometry.hasAttribute(set)) + 1)
    UV_SETS.slice(0, sets).forEach((set, i) =>
      primitive.setAttribute(
        `TEXCOORD_${i}`,
        vertices.attribute(geometry, set, 2, countsUpwards(surface) ? 'flippedUv' : 'none'),
      ),
    )
    const skin = part.palette?.skin
    const influences = skin
      ? vertices.influences(part.source as Mesh, skin.joints.length, this.#skinPoses.get(skin))
      : []
    influences.forEach((each, i) => primitive.setAttribute(`${i % 2 ? 'WEIGHTS' : 'JOINTS'}_${i >> 1}`, each))
    if (influences.length > 2)
      this.#output.omit(
        'has meshes with more than four joints to a vertex, of which three.js and many viewers read four',
        name,
      )
    this.#addTargets(primitive, part, geometry, draw)
    return primitive
  }

  #addTargets(primitive: Primitive, part: Part, geometry: BufferGeometry, { isReversed }: Draw): void {
    const names = Object.entries((part.source as Mesh).morphTargetDictionary ?? {})
    const { position, normal } = geometry.morphAttributes
    for (let index = 0; index < countMorphs(part); index++) {
      const target = this.#output.document.createPrimitiveTarget(
        names.find(([, at]) => at === index)?.[0] ?? `${index}`,
      )
      if (position?.[index])
        target.setAttribute('POSITION', this.#vertices.offsets(geometry, 'position', index))
      if (normal?.[index] && primitive.getAttribute('NORMAL'))
        target.setAttribute('NORMAL', this.#vertices.offsets(geometry, 'normal', index, isReversed ? -1 : 1))
      if (target.listAttributes().length === 0)
        target.setAttribute('POSITION', this.#vertices.attribute(geometry, '', 3))
      primitive.addTarget(target)
    }
  }
}
