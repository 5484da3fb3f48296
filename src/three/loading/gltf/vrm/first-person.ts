import { BufferGeometry, type Mesh, type Object3D, type SkinnedMesh } from 'three'
import { influenceReader } from '../../../meshes/influences'
import { isSkinned } from '../../../model/skin'
import { extensionsOf, fieldsOf, listOf, quote, textOf, type VrmFile } from '../../../model/vrm/fields'

/** The layers that three-vrm uses, so that cameras which were set up for it go on working. */
export const FIRST_PERSON = 9
const THIRD_PERSON = 10
const FLAGS = ['auto', 'both', 'firstPersonOnly', 'thirdPersonOnly'] as const

function readFlags({ json, nodes, leaveOut }: VrmFile): Map<Mesh, (typeof FLAGS)[number]> {
  const { old, modern } = extensionsOf(json)
  const listed = listOf(fieldsOf(old ?? modern, 'firstPerson').meshAnnotations)
  const byTarget = new Map(
    listed.map((each) => (old ? [each.mesh, each.firstPersonFlag] : [each.node, each.type])),
  )
  const flags = listOf(json.nodes).flatMap(({ mesh }, node) => {
    const meshes = nodes.get(node)?.meshes ?? []
    const authored = (meshes.length > 0 && byTarget.get(old ? mesh : node)) || 'auto'
    const flag = FLAGS.find((each) => each.toLowerCase() === textOf(authored)?.toLowerCase())
    if (!flag) leaveOut(`the first-person flag ${quote(authored)}`, 'the mesh counts as "auto"')
    return meshes.map((each) => [each, flag ?? 'auto'] as const)
  })
  return new Map(flags)
}

function isOnHead(node: Object3D | null, head: Object3D | undefined): boolean {
  while (node && node !== head) node = node.parent
  return node !== null
}

/** The corners of the faces that the head does not move, and how many corners there are in all. */
function headlessCorners(
  { geometry, skeleton }: SkinnedMesh,
  head: Object3D | undefined,
): [number[], number] {
  const { index, attributes } = geometry
  const headJoints = skeleton.bones.map((bone) => isOnHead(bone, head))
  const moved = new Uint8Array(attributes.position.count)
  const readInfluences = influenceReader(geometry)
  moved.forEach((_, vertex) =>
    readInfluences(vertex, (joint) => (moved[vertex] |= Number(headJoints[joint]))),
  )
  const count = index?.count ?? moved.length
  const kept: number[] = []
  for (let at = 0; at + 2 < count; at += 3) {
    const face = [at, at + 1, at + 2].map((corner) => index?.getX(corner) ?? corner)
    if (!face.some((vertex) => moved[vertex])) kept.push(...face)
  }
  return [kept, count]
}

/** A mesh with the same vertices and materials and fewer faces. It hangs on the first, and so hides with it. */
function addCopy(mesh: SkinnedMesh, corners: number[], { nodes, materialUsers }: VrmFile): void {
  const { attributes, morphAttributes, morphTargetsRelative, groups } = mesh.geometry
  const copy = mesh.clone(false)
  copy.geometry = Object.assign(new BufferGeometry(), { attributes, morphAttributes, morphTargetsRelative })
  copy.geometry.setIndex(corners).groups = groups.map((group) => ({ ...group, count: corners.length }))
  copy.name = copy.userData.name = `${mesh.name}_headless`
  copy.position.set(0, 0, 0)
  copy.quaternion.identity()
  copy.scale.set(1, 1, 1)
  copy.layers.set(FIRST_PERSON)
  mesh.add(copy)
  for (const meshes of [...[...nodes.values()].map((node) => node.meshes), ...materialUsers.values()])
    if (meshes.includes(mesh)) meshes.push(copy)
}

/**
 * Notes each mesh's flag in its user data, and keeps what is for the avatar's own eyes from other cameras. With
 * `isWorn`, it also keeps the head from the avatar's own.
 */
export function sortForFirstPerson(file: VrmFile, head: Object3D | undefined, isWorn: boolean): void {
  for (const [mesh, flag] of readFlags(file)) {
    mesh.userData.firstPerson = flag
    if (flag === 'firstPersonOnly') mesh.layers.set(FIRST_PERSON)
    if (!isWorn || flag === 'firstPersonOnly' || flag === 'both') continue
    if (flag === 'auto' && isSkinned(mesh)) {
      const [kept, count] = headlessCorners(mesh, head)
      if (kept.length === count) continue
      if (kept.length > 0) addCopy(mesh, kept, file)
    } else if (flag === 'auto' && !isOnHead(mesh, head)) continue
    mesh.layers.set(THIRD_PERSON)
  }
}
