import { Matrix4, Vector3, type Mesh, type Object3D } from 'three'
import { matrixWithin } from '../modifiers/scene-matrices'
import type { PartOwner } from '../meshes/part'

/** A mesh that the program hung on the character, posed by three itself. */
function foreignPositions(mesh: Mesh, root: Object3D): Float32Array {
  const toModel = matrixWithin(mesh, root, new Matrix4())
  const point = new Vector3()
  const positions = new Float32Array(mesh.geometry.getAttribute('position').count * 3)
  for (let i = 0; i * 3 < positions.length; i++)
    mesh
      .getVertexPosition(i, point)
      .applyMatrix4(toModel)
      .toArray(positions, i * 3)
  return positions
}

export function vertexPositions(renderer: PartOwner, reused: Float32Array[]): Float32Array[] {
  const { character, object: root } = renderer
  const { workspace } = character
  const parts = new Map(renderer.parts.map((part) => [part.object, part]))
  const lists: Float32Array[] = []
  renderer.poseFully()
  root.traverse((object) => {
    if (!('isMesh' in object)) return
    const mesh = object as Mesh
    const part = parts.get(mesh)
    if (!mesh.geometry.hasAttribute('position')) return void lists.push(new Float32Array())
    if (!part || (part.source === mesh && mesh.matrixWorld !== root.matrixWorld))
      return void lists.push(foreignPositions(mesh, root))
    const { deformer, palette, node } = part
    const spare = reused[lists.length]
    const positions = spare?.length === deformer.count * 3 ? spare : new Float32Array(deformer.count * 3)
    if (!palette) character.solveForReading()
    deformer.run(palette?.address ?? workspace.modelOf(node), mesh.morphTargetInfluences, positions)
    lists.push(positions)
  })
  return lists
}
