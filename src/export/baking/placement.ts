import { Matrix4, Quaternion, Vector3 } from 'three'
import { BONE_FLOATS } from '../../core/rig/rig'
import { heap } from '../../kernel/heap'
import type { Character } from '../../three/character/character'

/** A matrix's axes may be this far off, as a share of the longest, before it counts as another. */
const TOLERANCE = 5e-4

const local = /* @__PURE__ */ new Float64Array(BONE_FLOATS)
const [position, scale] = [/* @__PURE__ */ new Vector3(), /* @__PURE__ */ new Vector3()]
const rotation = /* @__PURE__ */ new Quaternion()
const [parent, actual, made] = /* @__PURE__ */ [0, 1, 2].map(() => new Matrix4())

/** Whether `local`, under `parent`, puts a node at `actual`. */
function fits(tolerance: number): boolean {
  made.compose(position.fromArray(local), rotation.fromArray(local, 3), scale.fromArray(local, 7))
  const { elements } = made.premultiply(parent)
  const turned = tolerance * actual.getMaxScaleOnAxis() + 1e-9
  const arm = position.length() * parent.getMaxScaleOnAxis()
  // What rounding to 32 bits leaves of a position.
  const moved = 1e-5 * (arm + position.setFromMatrixPosition(actual).length()) + 1e-9
  for (let i = 0; i < 15; i++)
    if (Math.abs(elements[i] - actual.elements[i]) > (i < 12 ? turned : moved)) return false
  return true
}

/** Sets `local` to what comes nearest to that. Its scale keeps its signs, and its rotation stays if nothing shows it. */
function derive(): void {
  if (parent.determinant() === 0) return
  made.copy(parent).invert().multiply(actual)
  const axes = [0, 1, 2].map((axis) => new Vector3().setFromMatrixColumn(made, axis))
  local.set(made.elements.slice(12, 15))
  axes.forEach((axis, i) => {
    local[7 + i] = axis.length() * (local[7 + i] < 0 ? -1 : 1)
    axis.divideScalar(local[7 + i] || 1)
  })
  const flat = axes.filter((axis) => axis.lengthSq() === 0)
  if (flat.length > 1) return
  const at = axes.indexOf(flat[0])
  flat[0]?.crossVectors(axes[(at + 1) % 3], axes[(at + 2) % 3])
  if (made.makeBasis(axes[0], axes[1], axes[2]).determinant() < 0) {
    local[7] *= -1
    made.makeBasis(axes[0].negate(), axes[1], axes[2])
  }
  rotation.setFromRotationMatrix(made).normalize().toArray(local, 3)
}

/**
 * Each node's transform as a glTF player needs it. A format's own rules, such as Ogre's inheritance or MDX's flags, place
 * nodes in model space, and are turned here into plain positions, rotations and scales.
 */
export class Placement {
  /** Ten numbers for each node. */
  readonly pose: Float64Array
  /** Each node's parent in the file. */
  readonly parents: Int32Array
  /** The nodes that no transform under their parents has been able to place. */
  readonly sheared = new Set<number>()
  readonly #character: Character

  constructor(character: Character) {
    this.#character = character
    this.pose = new Float64Array(character.rig.rest.length)
    this.parents = character.rig.parents.slice()
  }

  /** Takes the character's present pose. */
  read(): void {
    const { workspace, rig, model } = this.#character
    this.#character.solveForReading()
    for (let node = 0; node < rig.size; node++) {
      workspace.readLocal(node, local)
      if (model.constraints) this.#correct(node)
      this.pose.set(local, node * BONE_FLOATS)
    }
  }

  /** Hangs the sheared nodes from the top of the scene, where they inherit nothing. Returns whether any has moved. */
  loosen(): boolean {
    const moved = [...this.sheared].filter((node) => this.parents[node] >= 0)
    for (const node of moved) this.parents[node] = -1
    if (moved.length > 0) this.sheared.clear()
    return moved.length > 0
  }

  #correct(node: number): void {
    const { workspace } = this.#character
    actual.fromArray(heap.f32, workspace.modelOf(node))
    if (this.parents[node] < 0) parent.identity()
    else parent.fromArray(heap.f32, workspace.modelOf(this.parents[node]))
    if (fits(1e-5)) return
    derive()
    if (!fits(TOLERANCE)) this.sheared.add(node)
  }
}
