import { Box3, Vector3, type SkinnedMesh } from 'three'
import { remember } from '../../core/remember'
import { IDENTITY } from '../../kernel/layout'
import type { Part } from './part'

const point = /* @__PURE__ */ new Vector3()
/** `key` says what the box was measured for. */
const measured = /* @__PURE__ */ new WeakMap<Part, { box: Box3; key: string }>()
let positions = /* @__PURE__ */ new Float32Array()

/**
 * The box round every posed vertex of a part, in its own space, as three's `computeBoundingBox` finds it. Culling and
 * rays make do with `part.box`, which is looser and visits no vertex.
 */
export function tightBox(part: Part): Box3 {
  const { box: loose, palette, renderer, geometry } = part
  const mesh = part.object as SkinnedMesh
  const weights = mesh.morphTargetInfluences
  if (!(palette ?? weights) || loose.isEmpty() || !renderer.parts.includes(part)) return loose
  const known = remember(measured, part, () => ({ box: new Box3(), key: '' }))
  const key = `${renderer.version} ${geometry.id} ${weights} ${part.isPlaced && mesh.bindMatrixInverse.elements}`
  if (key === known.key) return known.box

  const { deformer } = part
  if (positions.length !== deformer.count * 3) positions = new Float32Array(deformer.count * 3)
  const { box } = Object.assign(known, { key })
  deformer.run(palette?.address ?? IDENTITY, weights, positions)
  const toMesh = part.isPlaced && mesh.bindMatrixInverse
  box.makeEmpty()
  for (let at = 0; at < positions.length; at += 3) {
    point.fromArray(positions, at)
    box.expandByPoint(toMesh ? point.applyMatrix4(toMesh) : point)
  }
  return box
}
