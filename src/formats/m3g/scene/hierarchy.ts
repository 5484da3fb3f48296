import { mat4 } from 'gl-matrix'
import { normalizeRotation } from '../../../core/rotation'
import { checkLimit, MAX_NESTING } from '../../../core/limits'
import { addNode } from '../../add-node'
import { splitMatrix, type Transform } from '../../transform'
import { isAnimated } from '../animation/targets'
import type { SceneNode } from '../file/objects'
import { clampTo, toBoolean } from '../units'
import { addTargets, warnOfOmission, type Conversion } from './conversion'

/** A node's transform as a chain of plain ones, parent first. Tracks drive the first. */
function toChain(node: SceneNode, whole: number[]): Transform[] {
  const own = { position: node.translation, quaternion: node.orientation, scale: node.scale }
  if (!node.matrix) return [own]
  return isAnimated(node, 'translation', 'orientation', 'scale')
    ? [own, ...splitMatrix(node.matrix)]
    : splitMatrix(whole)
}

/** Adds a node and all below it, without their meshes, lights and cameras. */
export function addHierarchy(conversion: Conversion, node: SceneNode, parent?: SceneNode, depth = 1): void {
  const { file, nodes } = conversion
  checkLimit(`The nesting of "${file}"`, depth, MAX_NESTING)
  const { kind, userId, translation, orientation, scale, visible, alpha } = node
  const matrix = mat4.fromRotationTranslationScale([], orientation, translation, scale) as number[]
  if (node.matrix) mat4.multiply(matrix, matrix, node.matrix)
  conversion.places.set(node, { parent, matrix })

  // M3G has no names, and user ids are optional. The number of an object is at least the same each time.
  const name = userId ? `${kind}_${userId}` : `${kind}_object${node.number}`
  const [own, ...rest] = toChain(node, matrix)
  const above = parent ? conversion.frames.get(parent)! : -1
  const described = { name, parent: above, visible, alpha, userId: userId || undefined }
  const index = addNode(nodes, { ...own, ...described }, file)
  let frame = index
  for (const parts of rest) {
    frame = addNode(nodes, { ...parts, name: `${name}_matrix${frame - index || ''}`, parent: frame }, file)
  }
  conversion.frames.set(node, frame)

  addTargets(conversion, node, index, {
    translation: { property: 'position', rest: translation },
    orientation: { property: 'quaternion', rest: orientation, convert: normalizeRotation },
    scale: { property: 'scale', rest: scale },
    alpha: { property: 'alpha', rest: [alpha], convert: clampTo(0, 1) },
    visibility: { property: 'visible', rest: [Number(visible)], convert: toBoolean },
  })
  if (node.aligned) warnOfOmission(conversion, 'a node that aligns itself to another')
  for (const child of node.children) addHierarchy(conversion, child, node, depth + 1)
}
