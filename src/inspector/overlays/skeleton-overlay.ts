import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  InstancedMesh,
  Matrix4,
  MeshMatcapMaterial,
  OctahedronGeometry,
  Points,
  PointsMaterial,
  Quaternion,
  Sphere,
  Vector3,
} from 'three'
import { heap } from '../../kernel/heap'
import type { Character } from '../../three/character/character'
import { positionOf } from '../subject'
import { nearestJoints } from './nearest-joints'
import { ON_TOP, Overlay, PICKED } from './overlay'

const UP = /* @__PURE__ */ new Vector3(0, 1, 0)
const head = /* @__PURE__ */ new Vector3()
const along = /* @__PURE__ */ new Vector3()
const scale = /* @__PURE__ */ new Vector3()
const turn = /* @__PURE__ */ new Quaternion()
const matrix = /* @__PURE__ */ new Matrix4()

/** A diamond from the origin to y = 1, widest near its head, as modelling programs draw a bone. */
function diamond(): BufferGeometry {
  const geometry = new OctahedronGeometry()
  const { position } = geometry.attributes
  for (let i = 0; i < position.count; i++) position.setY(i, [0, 0.18, 1][Math.round(position.getY(i)) + 1])
  return geometry
}

function dots(positions: Float32Array, color: string, size: number): Points<BufferGeometry, PointsMaterial> {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3))
  return new Points(geometry, new PointsMaterial({ ...ON_TOP, color, size, sizeAttenuation: false }))
}

/** The joints and the bones between them, in three draw calls however many there are. */
export class SkeletonOverlay extends Overlay {
  readonly #joints: number[]
  /** Each joint that has a joint above it, and that one. */
  readonly #links: { head: number; tail: number }[]
  #selected = -1
  readonly #widest: number
  readonly #bones: InstancedMesh<BufferGeometry, MeshMatcapMaterial>
  readonly #dots: ReturnType<typeof dots>
  readonly #mark: ReturnType<typeof dots>

  constructor(character: Character) {
    super(character)
    const { rig } = character
    const nearest = nearestJoints(rig)
    this.#joints = [...rig.order].filter((bone) => nearest[bone] === bone)
    this.#links = this.#joints
      .map((tail) => ({ head: nearest[rig.parents[tail]] ?? -1, tail }))
      .filter((link) => link.head >= 0)
    const extent = new Box3()
    for (const bone of this.#joints) extent.expandByPoint(head.fromArray(rig.restMatrix(bone), 12))
    this.#widest = extent.getSize(scale).length() / 80

    // Without a picture, a matcap shades by the view alone, and so needs none of the scene's lights.
    const material = new MeshMatcapMaterial({ ...ON_TOP, flatShading: true })
    this.#bones = this.draw(new InstancedMesh(diamond(), material, this.#links.length), this.space, 1)
    this.#bones.boundingSphere = new Sphere()
    this.#dots = this.draw(dots(new Float32Array(this.#joints.length * 3), '#10365c', 4), this.space, 2)
    this.#mark = this.draw(dots(new Float32Array(3), '#ff7a00', 9), this.space, 3)
  }

  select(bone: number): void {
    const [plain, picked] = ['#4cc2ff', PICKED].map((color) => new Color(color).multiplyScalar(1.5))
    this.#links.forEach((link, i) => this.#bones.setColorAt(i, link.head === bone ? picked : plain))
    if (this.#bones.instanceColor) this.#bones.instanceColor.needsUpdate = true
    this.#selected = bone
    this.#mark.visible = bone >= 0
  }

  protected follow(): void {
    this.solve()
    const { f32 } = heap
    for (let i = 0; i < this.#links.length; i++) {
      head.fromArray(f32, positionOf(this, this.#links[i].head))
      along.fromArray(f32, positionOf(this, this.#links[i].tail)).sub(head)
      scale.y = along.length()
      scale.x = scale.z = Math.min(scale.y / 8, this.#widest || Infinity)
      this.#bones.setMatrixAt(i, matrix.compose(head, turn.setFromUnitVectors(UP, along.normalize()), scale))
    }
    const { position } = this.#dots.geometry.attributes
    for (let i = 0; i < this.#joints.length; i++)
      head.fromArray(f32, positionOf(this, this.#joints[i])).toArray(position.array, i * 3)
    const mark = this.#mark.geometry.attributes.position
    if (this.#selected >= 0) head.fromArray(f32, positionOf(this, this.#selected)).toArray(mark.array)
    this.#bones.instanceMatrix.needsUpdate = position.needsUpdate = mark.needsUpdate = true
  }

  protected free(): void {
    this.#bones.dispose()
    for (const { geometry, material } of [this.#bones, this.#dots, this.#mark]) {
      geometry.dispose()
      material.dispose()
    }
  }
}
