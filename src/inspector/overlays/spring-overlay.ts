import { BufferAttribute, BufferGeometry, LineBasicMaterial, LineSegments, Matrix4, Vector3 } from 'three'
import type { Rig } from '../../core/rig/rig'
import type { Collider, SpringSet } from '../../core/springs/spring-set'
import { sizeOf, tailOf } from '../../core/springs/spring-shape'
import { heap } from '../../kernel/heap'
import type { Character } from '../../three/character/character'
import { ON_TOP, Overlay } from './overlay'
import { capsuleWires, planeWires } from './wires'

/** The ends of some lines, in a bone's space. */
interface Wires {
  bone: number
  points: Vector3[]
}

const matrix = /* @__PURE__ */ new Matrix4()
const point = /* @__PURE__ */ new Vector3()

export const collidersOf = ({ joints }: SpringSet): Collider[] => [
  ...new Set(joints.flatMap(({ colliders }) => colliders)),
]

/** A line from each joint to its tail, and there the ball that keeps out of colliders. */
const jointWires = (rig: Rig, { joints, isVrm }: SpringSet): Wires[] =>
  joints.map((joint) => {
    const tail = new Vector3(...tailOf(rig, joint, isVrm))
    const ball =
      joint.hitRadius > 0 ? capsuleWires(tail, tail, joint.hitRadius / scaleOf(rig, joint.bone)) : []
    return { bone: joint.bone, points: [new Vector3(), tail, ...ball] }
  })

/** Radii are in the model's units, and not the bone's. */
const scaleOf = (rig: Rig, bone: number): number => matrix.fromArray(rig.restMatrix(bone)).getMaxScaleOnAxis()

function colliderWires(rig: Rig, { bone, offset, line, radius, shape }: Collider): Wires {
  const [from, along] = [new Vector3(...offset), new Vector3(...line)]
  if (shape !== 'plane')
    return { bone, points: capsuleWires(from, along.add(from), radius / scaleOf(rig, bone)) }
  const size = sizeOf(rig) / 4 / scaleOf(rig, bone)
  return { bone, points: planeWires(from, along, size) }
}

/** Chains and their colliders, in a draw call each. */
export class SpringOverlay extends Overlay {
  readonly #drawn: { wires: Wires[]; lines: LineSegments<BufferGeometry, LineBasicMaterial> }[]

  constructor(character: Character, sets: readonly SpringSet[]) {
    super(character)
    const { rig } = character
    const colliders = sets.flatMap(collidersOf).map((collider) => colliderWires(rig, collider))
    const joints = sets.flatMap((set) => jointWires(rig, set))
    this.#drawn = [this.#drawWires(colliders, '#9b4dff', 5), this.#drawWires(joints, '#ff5a00', 6)]
  }

  select(): void {}

  protected follow(): void {
    const { workspace } = this.character
    this.solve()
    for (let d = 0; d < this.#drawn.length; d++) {
      const { wires, lines } = this.#drawn[d]
      const { position } = lines.geometry.attributes
      for (let w = 0, at = 0; w < wires.length; w++) {
        const { bone, points } = wires[w]
        matrix.fromArray(heap.f32, workspace.modelOf(bone))
        for (let p = 0; p < points.length; p++, at += 3)
          point.copy(points[p]).applyMatrix4(matrix).toArray(position.array, at)
      }
      position.needsUpdate = true
    }
  }

  protected free(): void {
    for (const { lines } of this.#drawn) {
      lines.geometry.dispose()
      lines.material.dispose()
    }
  }

  #drawWires(wires: Wires[], color: string, order: number) {
    const count = wires.reduce((sum, { points }) => sum + points.length, 0)
    const geometry = new BufferGeometry().setAttribute(
      'position',
      new BufferAttribute(new Float32Array(count * 3), 3),
    )
    const lines = this.draw(
      new LineSegments(geometry, new LineBasicMaterial({ ...ON_TOP, color })),
      this.space,
      order,
    )
    lines.visible = count > 0
    return { wires, lines }
  }
}
