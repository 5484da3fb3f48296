import type { PoseStep } from '../../core/modifiers/modifier'
import type { Solve } from '../../core/modifiers/solve'
import { subtreeToModel } from '../../core/posing/edit-pose'
import type { Workspace } from '../../core/posing/workspace'
import { BONE_FLOATS } from '../../core/rig/rig'
import type { NodeData } from '../../formats/model-data'
import { heap } from '../../kernel/heap'
import { IDENTITY } from '../../kernel/layout'
import type { PartOwner } from '../meshes/part'
import { Viewpoint } from './viewpoint'

/** One node's flags. */
interface Rule {
  bone: number
  billboard: NodeData['billboard']
  translation: boolean
  rotation: boolean
  scale: boolean
}

/** Aims and IK should see where a node really is, and a billboard should have the last word. */
const BEFORE_AIMS = -1
const AFTER_AIMS = 1000
/** For a locked billboard, the columns of its axis and of the side that it shows. */
const LOCKS = { x: [0, 2], y: [1, 2], z: [2, 0] }

const local = /* @__PURE__ */ new Float64Array(BONE_FLOATS)
const position = /* @__PURE__ */ new Float64Array(3)
const parentAxes = /* @__PURE__ */ new Float32Array(12)

/** Notes where the node belongs: where its parent has put it, or where its parent would at rest. */
function notePosition({ bone, translation }: Rule, workspace: Workspace): void {
  const { parents, restMatrices: rest } = workspace.rig
  for (let c = 0; c < 3; c++) position[c] = heap.f32[workspace.modelOf(bone) + 12 + c]
  if (!translation || parents[bone] < 0) return
  workspace.readLocal(bone, local)
  for (let c = 0, at = parents[bone] * 16; c < 3; c++, at++) {
    position[c] = rest[at] * local[0] + rest[at + 4] * local[1] + rest[at + 8] * local[2] + rest[at + 12]
  }
}

/** Places the node under a parent that lacks what it ignores. A parent scaled to nothing still hides it. */
function dropInherited(rule: Rule, workspace: Workspace, viewpoint: Viewpoint): void {
  const facing = rule.billboard === 'free' && viewpoint.known
  if (!facing && !rule.rotation && !rule.scale) return
  const { f32 } = heap
  const above = workspace.rig.parents[rule.bone]
  const parent = above < 0 ? IDENTITY : workspace.modelOf(above)
  for (let i = 0; i < 12; i++) parentAxes[i] = f32[parent + i]
  for (let axis = 0, at = 0; axis < 3; axis++, at += 4) {
    const length = Math.sqrt(parentAxes[at] ** 2 + parentAxes[at + 1] ** 2 + parentAxes[at + 2] ** 2)
    for (let c = 0; c < 3; c++) {
      let direction = Number(c === axis)
      if (facing) direction = viewpoint.rotation.elements[at + c]
      else if (!rule.rotation && length > 0) direction = parentAxes[at + c] / length
      f32[parent + at + c] = rule.scale ? direction : direction * length
    }
  }
  subtreeToModel(workspace, rule.bone)
  f32.set(parentAxes, parent)
}

/** Spins the matrix at `at` about one of its axes, until its front is as near to the camera as it gets. */
function spinToCamera(at: number, lock: number[], viewpoint: Viewpoint): void {
  const { f32 } = heap
  const axis = at + lock[0] * 4
  const front = at + lock[1] * 4
  const view = viewpoint.rotation.elements
  const length = Math.sqrt(f32[axis] ** 2 + f32[axis + 1] ** 2 + f32[axis + 2] ** 2)
  const x = f32[axis] / length
  const y = f32[axis + 1] / length
  const z = f32[axis + 2] / length
  const fx = f32[front]
  const fy = f32[front + 1]
  const fz = f32[front + 2]
  const alongAxis = (fx * x + fy * y + fz * z) * (view[8] * x + view[9] * y + view[10] * z)
  let cos = fx * view[8] + fy * view[9] + fz * view[10] - alongAxis
  let sin = (y * fz - z * fy) * view[8] + (z * fx - x * fz) * view[9] + (x * fy - y * fx) * view[10]
  const size = Math.sqrt(cos * cos + sin * sin)
  // Scaled to nothing, or seen straight along its axis.
  if (!(size > 1e-9)) return
  cos /= size
  sin /= size
  for (let column = at; column < at + 12; column += 4) {
    const u = f32[column]
    const v = f32[column + 1]
    const w = f32[column + 2]
    const kept = (u * x + v * y + w * z) * (1 - cos)
    f32[column] = u * cos + (y * w - z * v) * sin + x * kept
    f32[column + 1] = v * cos + (z * u - x * w) * sin + y * kept
    f32[column + 2] = w * cos + (x * v - y * u) * sin + z * kept
  }
}

/** Places the nodes that do not simply follow their parents: billboards, and those that ignore a part of them. */
class NodeRules implements PoseStep {
  readonly space = 'model'
  readonly order: number
  readonly #rules: Rule[]
  readonly #viewpoint: Viewpoint

  constructor(rules: Rule[], order: number, viewpoint: Viewpoint) {
    this.#rules = rules
    this.order = order
    this.#viewpoint = viewpoint
  }

  poll(): boolean {
    return false
  }

  apply({ workspace }: Solve): void {
    for (let i = 0; i < this.#rules.length; i++) this.#place(this.#rules[i], workspace)
  }

  #place(rule: Rule, workspace: Workspace): void {
    const { bone, billboard } = rule
    const viewpoint = this.#viewpoint
    const at = workspace.modelOf(bone)
    notePosition(rule, workspace)
    dropInherited(rule, workspace, viewpoint)
    if (billboard && billboard !== 'free' && viewpoint.known) spinToCamera(at, LOCKS[billboard], viewpoint)
    for (let c = 0; c < 3; c++) heap.f32[at + 12 + c] = position[c]
    subtreeToModel(workspace, bone, true)
  }
}

/** The modifiers for a file's billboards and don't-inherit flags; undefined if it has none. */
export function nodeRules(nodes: readonly NodeData[]): ((renderer: PartOwner) => PoseStep[]) | undefined {
  const rules = new Map<number, Rule>()
  nodes.forEach(({ billboard, ignores = [] }, bone) => {
    if (!billboard && ignores.length === 0) return
    const [translation, rotation, scale] = (['translation', 'rotation', 'scale'] as const).map((part) =>
      ignores.includes(part),
    )
    rules.set(bone, { bone, billboard, translation, rotation, scale })
  })
  if (rules.size === 0) return undefined

  return (renderer) => {
    const { order, parents } = renderer.character.rig
    const early: Rule[] = []
    const late: Rule[] = []
    const underBillboard = new Set<number>()
    for (const bone of order) {
      const rule = rules.get(bone)
      if (rule?.billboard || underBillboard.has(parents[bone])) underBillboard.add(bone)
      if (rule) (underBillboard.has(bone) ? late : early).push(rule)
    }
    const viewpoint = new Viewpoint()
    if (late.length > 0) viewpoint.watch(renderer)
    return [new NodeRules(early, BEFORE_AIMS, viewpoint), new NodeRules(late, AFTER_AIMS, viewpoint)]
  }
}
