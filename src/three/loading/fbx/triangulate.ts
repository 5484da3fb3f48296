import { ShapeUtils, Vector2, Vector3 } from 'three'
import type { PolygonMesh } from '../../../formats/fbx/meshes/mesh'

/** For each vertex of a list of triangles: the corner that it was, and the polygon and point of that corner. */
export type Triangles = Record<'corner' | 'polygon' | 'point', Uint32Array>

const TRIANGLE = [0, 1, 2]
/** How ear clipping cuts a convex quad. Nearly every polygon is one, and need not go through it. */
const QUAD = [2, 3, 0, 0, 1, 2]
/** Ear clipping takes the square of the corners at worst. A larger polygon becomes a fan. */
const MOST_CLIPPED = 4096

const [normal, tangent, bitangent, a, b] = Array.from({ length: 5 }, () => new Vector3())

function cut(corners: Vector3[], count: number): readonly number[] {
  normal.set(0, 0, 0)
  for (let i = 2; i < count; i++) {
    normal.add(a.subVectors(corners[i - 1], corners[0]).cross(b.subVectors(corners[i], corners[0])))
  }
  let isConvexQuad = count === 4
  for (let i = 0; i < 4 && isConvexQuad; i++) {
    a.subVectors(corners[(i + 1) % 4], corners[i])
    isConvexQuad = a.cross(b.subVectors(corners[(i + 2) % 4], corners[i])).dot(normal) > 0
  }
  if (isConvexQuad) return QUAD

  normal.normalize()
  const isUpright = Math.abs(normal.z) > 0.5
  tangent.set(0, Number(isUpright), Number(!isUpright)).cross(normal).normalize()
  bitangent.crossVectors(normal, tangent).normalize()
  const flat = corners
    .slice(0, count)
    .map((corner) => new Vector2(corner.dot(tangent), corner.dot(bitangent)))
  return ShapeUtils.triangulateShape(flat, []).flat()
}

const fan = (count: number): number[] => Array.from({ length: count - 2 }, (_, i) => [0, i + 1, i + 2]).flat()

/** Cuts polygons up as three's loader does, so that vertices come in the same order. Points and edges go. */
export function triangulate({ points, corners, starts }: PolygonMesh): Triangles {
  let most = 0
  for (let i = 1; i < starts.length; i++) most += 3 * Math.max(0, starts[i] - starts[i - 1] - 2)
  const [corner, polygon, point] = [0, 1, 2].map(() => new Uint32Array(most))
  const places: Vector3[] = []
  let vertex = 0

  for (let index = 0; index < starts.length - 1; index++) {
    const start = starts[index]
    const count = starts[index + 1] - start
    if (count < 3) continue
    let order: readonly number[] = TRIANGLE
    if (count > MOST_CLIPPED) order = fan(count)
    else if (count > 3) {
      for (let i = 0; i < count; i++) (places[i] ??= new Vector3()).fromArray(points, corners[start + i] * 3)
      order = cut(places, count)
    }
    for (const offset of order) {
      corner[vertex] = start + offset
      polygon[vertex] = index
      point[vertex++] = corners[start + offset]
    }
  }
  const used = (list: Uint32Array): Uint32Array => list.subarray(0, vertex)
  return { corner: used(corner), polygon: used(polygon), point: used(point) }
}

/** The same triangles facing the other way. */
export function turnOver({ corner, polygon, point }: Triangles): Triangles {
  const swap = (list: Uint32Array): Uint32Array => list.map((_, i) => list[i + [0, 1, -1][i % 3]])
  return { corner: swap(corner), polygon, point: swap(point) }
}
