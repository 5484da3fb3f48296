import type { Camera as GltfCamera, Material as GltfMaterial, Node } from '@gltf-transform/core'
import { EXTMeshGPUInstancing, KHRNodeVisibility, type Light as GltfLight } from '@gltf-transform/extensions'
import { Matrix4, Quaternion, Vector3, type InstancedMesh, type LOD, type PerspectiveCamera } from 'three'
import type { Character } from '../../three/character/character'
import { FIRST_PERSON } from '../../three/loading/gltf/vrm/first-person'
import type { Part } from '../../three/meshes/part'
import type { Baked } from '../baking/bake-clips'
import { VISIBLE, type PartProbe } from '../baking/part-probes'
import { isPunctual, writeCamera, writeLight } from './lights-and-cameras'
import { Meshes } from './meshes'
import type { Nodes } from './nodes'
import type { Output } from './output'

/** What a part became. */
export interface WrittenPart {
  node: Node
  /** By slot. */
  materials: GltfMaterial[]
  light?: GltfLight
  camera?: GltfCamera
}

function writeInstances(mesh: InstancedMesh, node: Node, output: Output): void {
  const { count } = mesh
  const [positions, rotations, scales] = [3, 4, 3].map((size) => new Float32Array(size * count))
  const [matrix, position, rotation, scale] = [new Matrix4(), new Vector3(), new Quaternion(), new Vector3()]
  for (let i = 0; i < count; i++) {
    mesh.getMatrixAt(i, matrix)
    matrix.decompose(position, rotation, scale)
    position.toArray(positions, 3 * i)
    // An instance that is hidden by a scale of 0 has no rotation.
    ;(rotation.lengthSq() > 0 ? rotation.normalize() : rotation.identity()).toArray(rotations, 4 * i)
    scale.toArray(scales, 3 * i)
  }
  const instances = output.document.createExtension(EXTMeshGPUInstancing).createInstancedMesh()
  instances.setAttribute('TRANSLATION', output.accessor('VEC3', positions))
  instances.setAttribute('ROTATION', output.accessor('VEC4', rotations))
  instances.setAttribute('SCALE', output.accessor('VEC3', scales))
  if (mesh.instanceColor)
    instances.setAttribute(
      '_COLOR_0',
      output.accessor('VEC3', Float32Array.from(mesh.instanceColor.array.slice(0, 3 * count))),
    )
  node.setExtension(instances.extensionName, instances)
}

/** The nodes of all levels of detail but the nearest. */
function listFarLevels({ model, rig }: Character): Set<number> {
  const levels = model.parts.flatMap(({ object }) => (object as Partial<LOD>).levels?.slice(1) ?? [])
  return new Set(levels.flatMap(({ object }) => [...rig.subtree(model.nodes.indexOf(object))]))
}

/** Puts each mesh, light and camera on its node. */
export async function writeParts(
  character: Character,
  { clips, skinPoses }: Baked,
  nodes: Nodes,
  output: Output,
): Promise<Map<Part, WrittenPart>> {
  const meshes = new Meshes(output, skinPoses)
  const written = new Map<Part, WrittenPart>()
  const moving = new Set(clips.flatMap(({ channels }) => channels.map(({ probe }) => probe)))
  const probes = [...moving].filter((probe): probe is PartProbe => 'part' in probe)
  const farLevels = listFarLevels(character)

  for (const part of character.renderer.parts) {
    const { object, palette } = part
    const node = nodes.of(part)
    const name = node.getName() || object.type
    const animated = (owner: PartProbe['owner']): string[] =>
      probes.filter((probe) => probe.part === part && probe.owner === owner).map(({ path }) => path)
    if (farLevels.has(part.node)) {
      output.omit('leaves out all levels of detail but the nearest', name)
      continue
    }

    if (object.userData.firstPerson && object.layers.mask === 1 << FIRST_PERSON) {
      output.omit("leaves out meshes that are for an avatar's own eyes alone", name)
      continue
    }

    const hasInstances = !('isInstancedMesh' in object) || (object as InstancedMesh).count > 0
    const { mesh, materials } = hasInstances
      ? await meshes.write(part, animated)
      : { mesh: undefined, materials: [] }
    const light = isPunctual(object) ? writeLight(object, output) : undefined
    const camera = 'far' in object ? writeCamera(object as PerspectiveCamera, output) : undefined
    if (mesh) node.setMesh(mesh).setSkin(palette ? nodes.skinOf(palette.skin) : null)
    else if (light) node.setExtension(light.extensionName, light)
    else if (camera) node.setCamera(camera)
    else {
      const isEmpty = ('isMesh' in object && !('isBatchedMesh' in object)) || 'isLOD' in object
      if (!isEmpty) output.omit(`leaves out each ${object.type}, which glTF lacks`, name)
      continue
    }
    if ('isInstancedMesh' in object) writeInstances(object as InstancedMesh, node, output)
    if (part.alpha === 0 || animated('node').includes(VISIBLE)) {
      const visibility = output.document.createExtension(KHRNodeVisibility).createVisibility()
      node.setExtension(visibility.extensionName, visibility.setVisible(part.alpha > 0))
      if (animated('node').includes(VISIBLE))
        output.omit(
          'shows and hides parts with KHR_node_visibility, which three.js and many viewers ignore',
          name,
        )
    }
    written.set(part, { node, materials, light, camera })
  }
  return written
}
