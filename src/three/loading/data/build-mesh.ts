import { BufferAttribute, BufferGeometry, Mesh, SkinnedMesh, type Material } from 'three'
import type { MeshData } from '../../../formats/model-data'
import { setSkinWeights } from '../skin-weights'

/** Submeshes often share their vertices. One attribute for each array keeps them shared on the GPU. */
export type Attributes = Map<Float32Array, BufferAttribute>

function share(attributes: Attributes, array: Float32Array, size: number, mend = true): BufferAttribute {
  let attribute = attributes.get(array)
  if (!attribute) {
    // Old exporters leave NaN in the normals and uvs of degenerate faces, and their engines draw them anyway.
    const sound =
      !mend || array.every(Number.isFinite) ? array : array.map((n) => (Number.isFinite(n) ? n : 0))
    attributes.set(array, (attribute = new BufferAttribute(sound, size)))
  }
  return attribute
}

function addMorphs(
  geometry: BufferGeometry,
  { morphs = [], positions }: MeshData,
  attributes: Attributes,
): void {
  if (morphs.length === 0) return
  geometry.morphTargetsRelative = true
  geometry.morphAttributes.position = morphs.map((morph) => share(attributes, morph.positions, 3, false))
  if (!morphs.some((morph) => morph.normals)) return
  const none = new Float32Array(positions.length)
  geometry.morphAttributes.normal = morphs.map((morph) => share(attributes, morph.normals ?? none, 3))
}

/** A skinned mesh is left for the caller to bind. */
export function buildMesh(data: MeshData, material: Material, attributes: Attributes): Mesh {
  const { positions, normals, uvs, colors, indices, skin, morphs } = data
  const geometry = new BufferGeometry()
  // WebGL 2 takes a 16-bit index of 65535 to mean "restart".
  const wide = positions.length / 3 > 65535 && indices instanceof Uint16Array
  geometry.setIndex(new BufferAttribute(wide ? new Uint32Array(indices) : indices, 1))
  geometry.setAttribute('position', share(attributes, positions, 3, false))
  if (normals) geometry.setAttribute('normal', share(attributes, normals, 3))
  else geometry.computeVertexNormals()
  if (uvs) geometry.setAttribute('uv', share(attributes, uvs, 2))
  if (colors)
    geometry.setAttribute('color', share(attributes, colors, colors.length > positions.length ? 4 : 3))
  if (skin) setSkinWeights(geometry, skin)
  addMorphs(geometry, data, attributes)

  const mesh = skin ? new SkinnedMesh(geometry, material) : new Mesh(geometry, material)
  mesh.renderOrder = data.renderOrder ?? 0
  if (morphs?.length) {
    mesh.morphTargetInfluences = morphs.map((morph) => morph.weight ?? 0)
    mesh.morphTargetDictionary = Object.fromEntries(
      morphs.map((morph, index) => [morph.name || index, index]),
    )
  }
  return mesh
}
