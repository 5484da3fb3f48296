import { Matrix4, Quaternion, Vector3 } from 'three'
import type { Constraint } from '../../core/posing/constraint'
import type { Workspace } from '../../core/posing/workspace'
import { BONE_FLOATS } from '../../core/rig/rig'
import type { NodeData } from '../../formats/model-data'
import { heap } from '../../kernel/heap'
import type { Character } from '../character/character'
import { Viewpoint } from './node-rules-viewpoint'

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
const parent = /* @__PURE__ */ new Matrix4()
const own = /* @__PURE__ */ new Matrix4()
const spin = /* @__PURE__ */ new Matrix4()
const turn = /* @__PURE__ */ new Quaternion()
const position = /* @__PURE__ */ new Vector3()
const scale = /* @__PURE__ */ new Vector3()
const axis = /* @__PURE__ */ new Vector3()
const front = /* @__PURE__ */ new Vector3()
const wanted = /* @__PURE__ */ new Vector3()

/** Takes out of `parent` what the node does not follow. A parent scaled to nothing still hides its children. */
function dropInherited(rule: Rule, viewpoint: Viewpoint): void {
  const facing = rule.billboard === 'free' && viewpoint.known
  if (rule.scale) parent.extractRotation(parent)
  if (!facing && !rule.rotation) return
  scale.setFromMatrixScale(parent)
  if (facing) parent.copy(viewpoint.rotation)
  else parent.identity()
  parent.scale(scale)
}

/** Spins `own` about one of its axes, until its front is as near to the camera as it gets. */
function spinToCamera(lock: number[], viewpoint: Viewpoint): void {
  axis.setFromMatrixColumn(own, lock[0]).normalize()
  front.setFromMatrixColumn(own, lock[1]).projectOnPlane(axis).normalize()
  wanted.setFromMatrixColumn(viewpoint.rotation, 2).projectOnPlane(axis)
  if (wanted.lengthSq() < 1e-10 || front.lengthSq() < 0.5 || axis.lengthSq() < 0.5) return
  const cos = front.dot(wanted)
  own.premultiply(spin.makeRotationAxis(axis, Math.atan2(front.cross(wanted).dot(axis), cos)))
}

/** Places the nodes that do not simply follow their parents: billboards, and those that ignore a part of them. */
class NodeRules implements Constraint {
  readonly space = 'model'
  readonly order: number
  readonly #rules: Rule[]
  readonly #viewpoint: Viewpoint

  constructor(rules: Rule[], order: number, viewpoint: Viewpoint) {
    this.#rules = rules
    this.order = order
    this.#viewpoint = viewpoint
  }

  tick(): boolean {
    return false
  }

  apply(workspace: Workspace): void {
    for (let i = 0; i < this.#rules.length; i++) this.#place(this.#rules[i], workspace)
  }

  #place(rule: Rule, workspace: Workspace): void {
    const { bone, billboard } = rule
    const { parents, restMatrices } = workspace.rig
    workspace.readLocal(bone, local)
    own.compose(position.fromArray(local), turn.fromArray(local, 3), scale.fromArray(local, 7))
    parent.fromArray(heap.f32, workspace.modelOf(parents[bone]))
    position.applyMatrix4(rule.translation ? spin.fromArray(restMatrices, parents[bone] * 16) : parent)
    dropInherited(rule, this.#viewpoint)
    own.premultiply(parent)
    if (billboard && billboard !== 'free' && this.#viewpoint.known)
      spinToCamera(LOCKS[billboard], this.#viewpoint)
    own.setPosition(position).toArray(heap.f32, workspace.modelOf(bone))
    workspace.placeSubtree(bone, true)
  }
}

/** The constraints for a file's billboards and don't-inherit flags; undefined if it has none. */
export function nodeRules(nodes: readonly NodeData[]): ((character: Character) => Constraint[]) | undefined {
  const rules = new Map<number, Rule>()
  nodes.forEach(({ billboard, ignores = [] }, bone) => {
    if (!billboard && ignores.length === 0) return
    const [translation, rotation, scale] = (['translation', 'rotation', 'scale'] as const).map((part) =>
      ignores.includes(part),
    )
    rules.set(bone, { bone, billboard, translation, rotation, scale })
  })
  if (rules.size === 0) return undefined

  return (character) => {
    const { order, parents } = character.rig
    const early: Rule[] = []
    const late: Rule[] = []
    const underBillboard = new Set<number>()
    for (const bone of order) {
      const rule = rules.get(bone)
      if (rule?.billboard || underBillboard.has(parents[bone])) underBillboard.add(bone)
      if (rule) (underBillboard.has(bone) ? late : early).push(rule)
    }
    const viewpoint = new Viewpoint()
    if (late.length > 0) viewpoint.watch(character)
    return [new NodeRules(early, BEFORE_AIMS, viewpoint), new NodeRules(late, AFTER_AIMS, viewpoint)]
  }
}
