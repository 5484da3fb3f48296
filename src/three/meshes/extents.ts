import { Box3, Vector3, type BufferGeometry } from 'three'
import { influenceReader } from './influences'

/** What is needed to bound a geometry in any pose without visiting its vertices again. */
export interface Extents {
  /** For each joint that moves any vertex, the box around those vertices. A rigid mesh has joint 0 alone. */
  boxes: Map<number, Box3>
  /** For each morph target, the farthest that it moves a vertex. */
  morphReach: number[]
}

const cache = /* @__PURE__ */ new WeakMap<BufferGeometry, Extents[]>()

function measure(geometry: BufferGeometry, skinned: boolean): Extents {
  const positions = geometry.getAttribute('position')
  const count = positions?.count ?? 0
  const boxes = new Map<number, Box3>()
  const point = new Vector3()
  const offset = new Vector3()
  const include = (joint: number): void =>
    void boxes.set(joint, (boxes.get(joint) ?? new Box3()).expandByPoint(point))
  const readInfluences = skinned ? influenceReader(geometry) : () => include(0)
  for (let vertex = 0; vertex < count; vertex++) {
    point.fromBufferAttribute(positions, vertex)
    readInfluences(vertex, include)
  }
  const morphReach = (geometry.morphAttributes.position ?? []).map((target) => {
    let farthest = 0
    for (let vertex = 0; vertex < count; vertex++) {
      offset.fromBufferAttribute(target, vertex)
      if (!geometry.morphTargetsRelative) offset.sub(point.fromBufferAttribute(positions, vertex))
      farthest = Math.max(farthest, offset.lengthSq())
    }
    return Math.sqrt(farthest)
  })
  return { boxes, morphReach }
}

export function extentsOf(geometry: BufferGeometry, skinned: boolean): Extents {
  if (!cache.has(geometry)) cache.set(geometry, [])
  return (cache.get(geometry)![Number(skinned)] ??= measure(geometry, skinned))
}
