import { Box3, Vector3, type BufferAttribute, type BufferGeometry } from 'three'
import { influenceReader } from './influences'

/** Neighbouring triangles, and what bounds them in any pose. */
export interface Patch {
  triangles: number[]
  /** For each joint that moves their vertices: its index, and the centre and half size of the box round those. */
  boxes: Float64Array
  /** The most that a vertex's weights differ from 1 in all. */
  slack: number
}

/** A geometry, laid out for rays. A rigid one has joint 0 alone. */
export interface Patches {
  patches: Patch[]
  /** One more than the highest joint. */
  joints: number
  /** No vertex is farther from the origin. */
  radius: number
  /** For each vertex: its position, and then a joint and a weight for each influence. */
  vertices: Float32Array
  /** Where each vertex starts in `vertices`, and where the last ends. */
  starts: Uint32Array
}

/** With more, a ray's time goes on the triangles of the patches that it meets; with fewer, on the boxes. */
const TRIANGLES_A_PATCH = 24

const cache = /* @__PURE__ */ new WeakMap<BufferGeometry, { stamp: unknown[]; patches: Patches }>()

function listVertices(geometry: BufferGeometry, skinned: boolean): Omit<Patches, 'patches' | 'radius'> {
  const { position } = geometry.attributes
  const readInfluences = skinned ? influenceReader(geometry) : undefined
  const starts = new Uint32Array(position.count + 1)
  const numbers: number[] = []
  let joints = 0
  const add = (joint: number, weight: number): void => {
    numbers.push(joint, weight)
    joints = Math.max(joints, joint + 1)
  }
  for (let vertex = 0; vertex < position.count; vertex++) {
    numbers.push(position.getX(vertex), position.getY(vertex), position.getZ(vertex))
    if (readInfluences) readInfluences(vertex, add)
    else add(0, 1)
    starts[vertex + 1] = numbers.length
  }
  return { vertices: Float32Array.from(numbers), starts, joints }
}

/** Sorts triangles into the cells of a grid, and those of a cell by a joint that moves them. */
function divide(geometry: BufferGeometry, skinned: boolean): Patches {
  const { index, attributes } = geometry
  const { vertices, starts, joints } = listVertices(geometry, skinned)
  const count = Math.floor((index ?? attributes.position).count / 3)
  const point = new Vector3()
  const bounds = new Box3().setFromBufferAttribute(attributes.position as BufferAttribute)
  const cell = bounds.getSize(point).length() * Math.sqrt(TRIANGLES_A_PATCH / count)
  const cells = new Map<string, { triangles: number[]; boxes: Map<number, Box3>; slack: number }>()

  for (let triangle = 0; triangle < count; triangle++) {
    const corners = [0, 1, 2].map((c) => (index ? index.getX(triangle * 3 + c) : triangle * 3 + c))
    const first = starts[corners[0]]
    const key = `${vertices[first + 3]} ${point.fromArray(vertices, first).divideScalar(cell).floor().toArray()}`
    const patch = cells.get(key) ?? { triangles: [], boxes: new Map<number, Box3>(), slack: 0 }
    cells.set(key, patch)
    patch.triangles.push(triangle)
    for (const vertex of corners) {
      point.fromArray(vertices, starts[vertex])
      let sum = 0
      for (let at = starts[vertex] + 3; at < starts[vertex + 1]; at += 2) {
        patch.boxes.set(vertices[at], (patch.boxes.get(vertices[at]) ?? new Box3()).expandByPoint(point))
        sum += vertices[at + 1]
      }
      patch.slack = Math.max(patch.slack, Math.abs(1 - sum))
    }
  }
  const describe = ([joint, box]: [number, Box3]): number[] => [
    joint,
    ...box.getCenter(point),
    ...box.getSize(point).multiplyScalar(0.5),
  ]
  const patches = Array.from(cells.values(), (patch) => ({
    ...patch,
    boxes: Float64Array.from([...patch.boxes].flatMap(describe)),
  }))
  return { patches, joints, vertices, starts, radius: bounds.max.max(bounds.min.negate()).length() }
}

/** A geometry's patches, made for the first ray and again once its vertices or triangles have changed. */
export function patchesOf(geometry: BufferGeometry, skinned: boolean): Patches {
  const { position, skinIndex, skinWeight } = geometry.attributes
  const stamp: unknown[] = [skinned]
  for (const each of [geometry.index, position, skinIndex, skinWeight])
    stamp.push(each, each && ('data' in each ? each.data : each).version)
  if (!cache.get(geometry)?.stamp.every((each, i) => each === stamp[i]))
    cache.set(geometry, { stamp, patches: divide(geometry, skinned) })
  return cache.get(geometry)!.patches
}
