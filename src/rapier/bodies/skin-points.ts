import { Box3, Matrix4, Vector3, type Mesh } from 'three'
import { remember } from '../../core/remember'
import type { Model } from '../../three/model/model'
import type { PartSource } from '../../three/model/read-scene'

/** A rigid mesh may be this many times as large as the skin below it, and still be worn rather than held. */
const WORN = 1.6

const cache = new WeakMap<Model, Map<string, Vector3[][]>>()

/** Towards the faces, edges and corners of a cube. */
const DIRECTIONS = Array.from(
  { length: 27 },
  (_, i) => new Vector3((i % 3) - 1, (Math.floor(i / 3) % 3) - 1, Math.floor(i / 9) - 1),
).filter((direction) => direction.lengthSq() > 0)

/** Keeps the points that lie furthest in each direction. */
class Outline {
  readonly #points = DIRECTIONS.map(() => new Vector3())
  readonly #reach = DIRECTIONS.map(() => -Infinity)

  add(point: Vector3): void {
    for (let i = 0; i < DIRECTIONS.length; i++) {
      const reach = point.dot(DIRECTIONS[i])
      if (!(reach > this.#reach[i])) continue
      this.#reach[i] = reach
      this.#points[i].copy(point)
    }
  }

  get points(): Vector3[] {
    return this.#points.filter((_, i) => Number.isFinite(this.#reach[i]))
  }
}

/** For each bone, the place in `bones` of the nearest one at or above it; -1 for none, and for hair and cloth. */
function ownersOf({ rig, springs }: Model, bones: readonly number[]): number[] {
  const swinging = new Set(springs && 'joints' in springs ? springs.joints.map(({ bone }) => bone) : [])
  for (const chain of (springs && 'chains' in springs && springs.chains) || []) {
    const top = typeof chain === 'object' ? (chain.root ?? chain.joints?.[0]) : chain
    if (top !== undefined) swinging.add(rig.findBone(typeof top === 'object' ? top.bone : top))
  }
  const owners: number[] = []
  for (const bone of rig.order) {
    const own = bones.indexOf(bone)
    owners[bone] = own >= 0 || swinging.has(bone) ? own : (owners[rig.parents[bone]] ?? -1)
  }
  return owners
}

/** The joint of its skin that weighs most on a vertex. */
function mainJoint({ geometry }: Mesh, vertex: number): number {
  const { skinIndex, skinWeight } = geometry.attributes
  let main = 0
  for (let c = 1; c < skinWeight.itemSize; c++)
    if (skinWeight.getComponent(vertex, c) > skinWeight.getComponent(vertex, main)) main = c
  return skinIndex.getComponent(vertex, main)
}

function outlinePart(model: Model, part: PartSource, bones: readonly number[], owners: number[]): Outline[] {
  const { rig } = model
  const { skin, node } = part
  const mesh = part.object as Mesh
  const nodes = skin ? [...skin.joints] : [node]
  const toBody = nodes.map((bone, joint) => {
    if (!(owners[bone] >= 0)) return undefined
    const matrix = new Matrix4().fromArray(rig.restMatrix(bones[owners[bone]])).invert()
    matrix.multiply(new Matrix4().fromArray(rig.restMatrix(bone)))
    return skin ? matrix.multiply(new Matrix4().fromArray(skin.inverseBinds, joint * 16)) : matrix
  })
  const outlines = bones.map(() => new Outline())
  const { position } = mesh.geometry.attributes
  const { index } = mesh.geometry
  // Meshes often share one list of vertices, and each draws a part of it.
  const drawn = index ? new Set<number>(index.array) : Array(position.count).keys()
  const point = new Vector3()
  for (const vertex of drawn) {
    const joint = skin ? mainJoint(mesh, vertex) : 0
    const matrix = toBody[joint]
    if (matrix)
      outlines[owners[nodes[joint]]].add(point.fromBufferAttribute(position, vertex).applyMatrix4(matrix))
  }
  return outlines
}

/** A helmet is a part of the head, and a sword is no part of the hand. */
function isWorn(points: Vector3[], skin: Vector3[]): boolean {
  const [box, skinBox] = [points, skin].map((each) => new Box3().setFromPoints(each))
  const skinSize = skinBox.getSize(new Vector3()).length()
  return box.union(skinBox).getSize(new Vector3()).length() < WORN * skinSize
}

function measure(model: Model, bones: readonly number[]): Vector3[][] {
  const owners = ownersOf(model, bones)
  const meshes = model.parts.filter(
    ({ object }) =>
      'isMesh' in object && object.visible && (object as Mesh).geometry.hasAttribute('position'),
  )
  const parts = meshes.map((part) => ({ part, outlines: outlinePart(model, part, bones, owners) }))
  return bones.map((_, body) => {
    const pointsOf = (isSkinned: boolean): Vector3[][] =>
      parts.filter(({ part }) => !!part.skin === isSkinned).map(({ outlines }) => outlines[body].points)
    const skin = pointsOf(true).flat()
    const rigid = pointsOf(false).filter((points) => skin.length === 0 || isWorn(points, skin))
    const whole = new Outline()
    for (const point of [...skin, ...rigid.flat()]) whole.add(point)
    return whole.points
  })
}

/** For each of some bones, the outermost vertices that it carries, in its own space. They are shared: don't change them. */
export function skinPoints(model: Model, bones: readonly number[]): Vector3[][] {
  return remember(
    remember(cache, model, () => new Map<string, Vector3[][]>()),
    bones.join(),
    () => measure(model, bones),
  )
}
