import type { PoseStep } from '../modifiers/modifier'
import type { Solve } from '../modifiers/solve'
import { subtreeToModel } from '../posing/edit-pose'
import type { Workspace } from '../posing/workspace'
import { BONE_FLOATS } from '../rig/rig'
import { originOf, readRotation, writeRotation } from './joints'
import { ParentSpace } from './parent-space'
import { Quat } from './quat'
import { Vec } from './vec'

/** One of VRM's rules by which a bone follows another. It turns the bone from its rest, whatever the clips say. */
export interface NodeConstraint {
  /** `rotation` copies the source's turn, `roll` the part of it about `axis`, and `aim` points `axis` at the source. */
  kind: 'rotation' | 'roll' | 'aim'
  bone: number
  source: number
  /** In the bone's own space. */
  axis: readonly number[]
  weight: number
}

const space = /* @__PURE__ */ new ParentSpace()
const rest = /* @__PURE__ */ new Quat()
const turn = /* @__PURE__ */ new Quat()
const other = /* @__PURE__ */ new Quat()
const from = /* @__PURE__ */ new Vec()
const to = /* @__PURE__ */ new Vec()

/** Runs constraints in the order given: after looks and reaches, and before springs. */
export class NodeConstraints implements PoseStep {
  readonly space = 'model'
  readonly order = 2.5
  readonly turnsOnly = true
  readonly #constraints: readonly NodeConstraint[]

  constructor(constraints: readonly NodeConstraint[]) {
    this.#constraints = constraints
  }

  poll(): boolean {
    return false
  }

  apply({ workspace }: Solve): void {
    for (let i = 0; i < this.#constraints.length; i++) {
      const constraint = this.#constraints[i]
      const { kind, bone } = constraint
      rest.read(workspace.rig.rest, bone * BONE_FLOATS + 3)
      if (kind === 'aim') aim(workspace, constraint)
      else copyTurn(workspace, constraint)
      writeRotation(workspace, bone, turn.normalize())
      subtreeToModel(workspace, bone)
    }
  }
}

function aim(workspace: Workspace, constraint: NodeConstraint): void {
  const { bone, source, axis } = constraint
  space.load(workspace, bone)
  space.enter(to.span(originOf(workspace, bone, from), originOf(workspace, source, to)))
  turn.between(from.read(axis, 0).rotate(rest), to).scale(constraint).multiply(turn, rest)
}

function copyTurn(workspace: Workspace, constraint: NodeConstraint): void {
  const { kind, source, axis } = constraint
  readRotation(workspace, source, turn)
  other.read(workspace.rig.rest, source * BONE_FLOATS + 3).invert()
  if (kind === 'rotation') turn.multiply(other, turn)
  else {
    // The source's turn in its parent's space, then in this bone's own, and then without its swing.
    turn.multiply(turn, other).multiply(turn, rest).multiply(rest.invert(), turn)
    rest.invert()
    turn.multiply(other.between(from.read(axis, 0).rotate(turn), to.read(axis, 0)), turn)
  }
  turn.multiply(rest, turn.scale(constraint))
}
