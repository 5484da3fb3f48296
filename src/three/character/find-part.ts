import type { Object3D } from 'three'
import { unknownName } from '../../core/unknown-name'
import { deferredThree, whenComplete } from '../deferred'
import type { Part } from '../meshes/part'
import { authoredName } from '../model/read-scene'
import type { SkinnedRenderer } from './skinned-renderer'

/** The mesh, light or camera of a name, or else the node alone. Throws `unknown-part` with the near matches. */
export function findPart({ parts, character: { rig } }: SkinnedRenderer, name: string): Part | number {
  const found =
    parts.find(({ source }) => source.name === name) ??
    parts.find(({ source }) => authoredName(source) === name) ??
    rig.findBone(name)
  if (name && found !== -1) return found
  throw unknownName('part', name, `"${rig.name}"`, [...parts.map(({ source }) => source.name), ...rig.names])
}

/** A part, or the one at a node if there is any. */
export const partAt = ({ parts }: SkinnedRenderer, found: Part | number): Part | undefined =>
  typeof found === 'number' ? parts.find(({ node }) => node === found) : found

/** The scene object of a part or node. From now on the parts below it hang under it. */
export function objectOf(renderer: SkinnedRenderer, found: Part | number): Object3D {
  const part = partAt(renderer, found)
  const node = part?.node ?? (found as number)
  const object = part?.object ?? renderer.bones.handle(node)
  part?.place()
  whenComplete(() => deferredThree.nestParts!(renderer, node, object))
  return object
}
