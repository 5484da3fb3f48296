import { checkLimit, MAX_BONES, MAX_NESTING } from '../../core/limits'
import { addNode } from '../add-node'
import type { NodeData, ReadContext } from '../model-data'
import { decompose, isMirror, splitMatrix } from '../transform'
import { toRightHanded } from './handedness'
import { corrupt, type DataObject } from './syntax/data-object'
import { Fields } from './syntax/fields'
import type { References } from './syntax/references'

/** A frame's place in the model. */
export interface Frame {
  node: number
  /** Whether its rest transform, with those of all above it, is a reflection. */
  mirrored: boolean
}

export interface Hierarchy {
  nodes: NodeData[]
  /** By the key of the name. Of two frames with one name, the first counts. */
  frames: Map<string, Frame>
  meshes: { mesh: DataObject; frame: Frame }[]
}

const NO_FRAME: Frame = { node: -1, mirrored: false }

/** Turns frames into nodes, and finds the meshes in them. `animated` holds the keys of the names that clips move. */
export function readFrames(
  file: DataObject,
  references: References,
  animated: ReadonlySet<string>,
  context: ReadContext,
): Hierarchy {
  const hierarchy: Hierarchy = { nodes: [], frames: new Map(), meshes: [] }
  const path = new Set<DataObject>()
  // Each frame's members are looked for once, however often references repeat it.
  const contents = new Map<DataObject, { members: DataObject[]; matrix?: Float64Array }>()
  const held = new Set<DataObject>()

  const survey = (frame: DataObject): void => {
    const members: DataObject[] = []
    let matrix: Float64Array | undefined
    for (const child of frame.children) {
      const found = references.follow(child, 'Mesh', 'Frame', 'FrameTransformMatrix')
      if (found?.type === 'FrameTransformMatrix') {
        const fields = new Fields(found)
        matrix = toRightHanded(fields.list(16, 'the matrix'))
        fields.end()
      } else if (found) {
        members.push(found)
        if (frame !== file) held.add(found)
      } else if (child.type === 'reference') {
        context.warn(`"${context.name}" refers to "${child.name.text}", but has no such frame or mesh.`)
      } else if (child.type.startsWith('PatchMesh')) {
        context.warn(`"${context.name}" has a patch mesh, which is left out. Export it as polygons.`)
      }
      if (child.type === 'Frame') survey(child)
    }
    contents.set(frame, { members, matrix })
  }

  const placed = new Set<DataObject>()
  const place = (object: DataObject, above: Frame): void => {
    placed.add(object)
    if (object.type === 'Mesh') {
      checkLimit(`The number of meshes in "${context.name}"`, hierarchy.meshes.length + 1, MAX_BONES)
      hierarchy.meshes.push({ mesh: object, frame: above })
      return
    }
    if (path.has(object)) throw corrupt(object, 'its references form a cycle, so that it holds itself')
    checkLimit(`The nesting of frames in "${context.name}"`, path.add(object).size, MAX_NESTING)
    if (!contents.has(object)) survey(object)
    const { members = [], matrix } = contents.get(object) ?? {}
    const { text, key } = object.name

    // Keys replace a frame's whole transform, so only a still frame can spread its own over two nodes.
    const chain = !matrix ? [] : animated.has(key) ? [decompose(matrix)] : splitMatrix(matrix)
    const [own, outer] = chain.reverse()
    const parent = outer
      ? addNode(hierarchy.nodes, { name: '', parent: above.node, ...outer }, context.name)
      : above.node
    const node = { name: text, parent, joint: true, ...own }
    const mirrored = above.mirrored !== (!!matrix && isMirror(matrix))
    const frame = { node: addNode(hierarchy.nodes, node, context.name), mirrored }
    if (key && !hierarchy.frames.has(key)) hierarchy.frames.set(key, frame)
    for (const member of members) place(member, frame)
    path.delete(object)
  }

  survey(file)
  const top = contents.get(file)?.members ?? []
  // What a frame refers to is shown there alone. Whatever is left after that lies on a cycle.
  for (const object of top) if (!held.has(object)) place(object, NO_FRAME)
  for (const object of top) if (!placed.has(object)) place(object, NO_FRAME)
  return hierarchy
}
