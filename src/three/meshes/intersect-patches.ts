// Seen along itself a ray is a point, and a triangle that lies wholly to one side of that point is missed. So
// everything here is measured along two axes at right angles to the ray.
import { Matrix4, Vector3, Vector4, type Mesh, type Ray, type SkinnedMesh } from 'three'
import { heap } from '../../kernel/heap'
import { IDENTITY } from '../../kernel/layout'
import { extentsOf } from './extents'
import { patchesOf, type Patch, type Patches } from './patches'
import { intersectAll, type Intersect } from './picking'

/** For each joint and axis: the row that takes a vertex there, and how far morphs and rounding may add to that. */
const ROW = 5
const ROUNDING = 1e-5
const UNMOVED = /* @__PURE__ */ new Matrix4()
const axes = [/* @__PURE__ */ new Vector3(), /* @__PURE__ */ new Vector3()]
const across = /* @__PURE__ */ new Vector4()
const row = /* @__PURE__ */ new Vector4()
const matrix = /* @__PURE__ */ new Matrix4()
/** Where the ray is on each axis. */
const aim = /* @__PURE__ */ new Float64Array(2)
let rows = /* @__PURE__ */ new Float64Array()

function lookAlong(ray: Ray, mesh: Mesh, matrices: number, { joints, radius }: Patches, morph: number): void {
  const { direction, origin } = ray
  const { bindMatrix = UNMOVED, bindMatrixInverse = UNMOVED } = mesh as SkinnedMesh
  if (rows.length < joints * 2 * ROW) rows = new Float64Array(joints * 2 * ROW)
  const isUpright = Math.abs(direction.y) > 0.7
  axes[0]
    .set(isUpright ? 1 : 0, isUpright ? 0 : 1, 0)
    .cross(direction)
    .normalize()
  axes[1].crossVectors(axes[0], direction)
  axes.forEach((axis, a) => {
    aim[a] = axis.dot(origin)
    across.set(axis.x, axis.y, axis.z, 0).applyMatrix4(matrix.copy(bindMatrixInverse).transpose())
    for (let joint = 0; joint < joints; joint++) {
      const at = (joint * 2 + a) * ROW
      matrix.fromArray(heap.f32, matrices + joint * 16).multiply(bindMatrix)
      row.copy(across).applyMatrix4(matrix.transpose()).toArray(rows, at)
      const scale = Math.sqrt(row.x * row.x + row.y * row.y + row.z * row.z)
      rows[at + 4] = scale * morph + ROUNDING * (scale * radius + Math.abs(row.w))
    }
  })
}

/** A skinned vertex is a mean of where each of its joints would take it, so it lies within their moved boxes. */
function isNear({ boxes, slack }: Patch): boolean {
  for (let a = 0; a < 2; a++) {
    let low = Infinity
    let high = -Infinity
    for (let box = 0; box < boxes.length; box += 7) {
      const at = ((boxes[box] | 0) * 2 + a) * ROW
      let centre = rows[at + 3]
      let reach = rows[at + 4]
      for (let c = 0; c < 3; c++) {
        centre += rows[at + c] * boxes[box + 1 + c]
        reach += Math.abs(rows[at + c]) * boxes[box + 4 + c]
      }
      // Weights that don't add up to 1 scale a vertex about the origin.
      reach += slack * (Math.abs(centre) + reach)
      if (centre - reach < low) low = centre - reach
      if (centre + reach > high) high = centre + reach
    }
    if (aim[a] < low || aim[a] > high) return false
  }
  return true
}

/** A bit for each of the four sides of the ray that a skinned vertex is sure to be on. */
function sidesOf({ vertices, starts }: Patches, vertex: number): number {
  const first = starts[vertex]
  let sides = 0
  for (let a = 0; a < 2; a++) {
    let place = -aim[a]
    let doubt = 0
    for (let pair = first + 3; pair < starts[vertex + 1]; pair += 2) {
      const at = ((vertices[pair] | 0) * 2 + a) * ROW
      const moved =
        rows[at] * vertices[first] + rows[at + 1] * vertices[first + 1] + rows[at + 2] * vertices[first + 2]
      place += vertices[pair + 1] * (moved + rows[at + 3])
      doubt += vertices[pair + 1] * rows[at + 4]
    }
    sides = sides * 4 + (place > doubt ? 1 : place < -doubt ? 2 : 0)
  }
  return sides
}

/** Adds the hits that three would find on a mesh, but has it skin and test only the triangles that are near the ray. */
export const intersectPatches: Intersect = (mesh, raycaster, hits, ray, { geometry, palette }) => {
  const { drawRange, groups, index } = mesh.geometry
  const { start, count } = drawRange
  // Patches take the vertices three at a time from the first.
  if (!geometry.attributes.position || [drawRange, ...groups].some((range) => range.start % 3 !== 0))
    return intersectAll(mesh, raycaster, hits, ray)

  const weights = mesh.morphTargetInfluences
  const reaches = weights ? extentsOf(geometry, !!palette).morphReach : []
  const morph = reaches.reduce((sum, reach, i) => sum + Math.abs(weights![i]) * reach, 0)
  const patches = patchesOf(geometry, !!palette)
  lookAlong(ray, mesh, palette?.address ?? IDENTITY, patches, morph)
  const sidesAt = (corner: number): number => sidesOf(patches, index ? index.getX(corner) : corner)
  const near: number[] = []
  for (const { triangles } of patches.patches.filter(isNear))
    for (const t of triangles) if (!(sidesAt(t * 3) & sidesAt(t * 3 + 1) & sidesAt(t * 3 + 2))) near.push(t)

  // three tests what is in the draw range, and works out each hit's face, material and coordinates.
  try {
    for (const triangle of Uint32Array.from(near).sort()) {
      drawRange.start = Math.max(start, triangle * 3)
      drawRange.count = Math.min(start + count, triangle * 3 + 3) - drawRange.start
      intersectAll(mesh, raycaster, hits, ray)
    }
  } finally {
    Object.assign(drawRange, { start, count })
  }
}
