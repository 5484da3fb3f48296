import { Group, type Object3D } from 'three'
import { unknownName } from '../../core/unknown-name'
import type { Part } from '../meshes/part'
import { authoredName } from '../model/read-scene'
import type { SkinnedRenderer } from './skinned-renderer'

/** The mesh, light or camera of a name, or else the node alone. Throws `unknown-part` with the near matches. */
export function findPart({ parts, character: { rig } }: SkinnedRenderer, name: string): Part | number {
  const found =
    parts.find(({ source }) => source.name === name) ??
    parts.find(({ source }) => authoredName(source) === name) ??
    rig.find(name)
  if (name && found !== -1) return found
  throw unknownName('part', name, `"${rig.name}"`, [...parts.map(({ source }) => source.name), ...rig.names])
}

/** A child that leads back to model space, in which the pose places every part. */
function modelSpaceUnder(parent: Object3D, root: Object3D): Group {
  const group = Object.assign(new Group(), {
    matrixWorld: root.matrixWorld,
    matrixWorldAutoUpdate: false,
    updateMatrix: () => void group.matrix.copy(parent.matrix).invert(),
  })
  parent.add(group)
  return group
}

/**
 * The scene object of a part or node. Parts start out as the root's children. Those below this one now move under
 * it, so that hiding it hides them, and their pointer events reach it.
 */
export function objectOf(renderer: SkinnedRenderer, found: Part | number): Object3D {
  const { parts, character, object: root } = renderer
  const part = typeof found === 'number' ? parts.find((each) => each.node === found) : found
  const node = part?.node ?? (found as number)
  const object = part?.object ?? renderer.bones.handle(node)
  part?.place()
  const branches = (renderer.branches ??= new Map())
  if (node < 0 || branches.has(node)) return object

  const { parents } = character.rig
  const below = new Set(character.rig.subtree(node))
  if (!parts.some((each) => each.node !== node && below.has(each.node))) branches.set(node, [object])
  else branches.set(node, [object, modelSpaceUnder(object, root)])
  const nest = (child: Object3D, at: number): void => {
    do at = parents[at]
    while (at >= 0 && !branches.get(at)?.[1])
    const parent = branches.get(at)?.[1]
    if (parent && child.parent !== parent) parent.add(child)
  }
  for (const each of parts) nest(each.object, each.node)
  for (const [at, [each]] of branches) nest(each, at)
  renderer.restructure()
  return object
}
