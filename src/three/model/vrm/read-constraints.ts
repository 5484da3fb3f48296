import type { Object3D } from 'three'
import type { NodeConstraint } from '../../../core/constraints/node-constraints'
import { fieldsOf, isFields, isNumber, listOf, quote, type Fields, type VrmFile } from './fields'

/** A constraint whose bones are still objects. */
export interface ConstraintDraft extends Omit<NodeConstraint, 'bone' | 'source'> {
  bone: Object3D
  source: Object3D
}

const KINDS = ['roll', 'aim', 'rotation'] as const

/** The axis that a name such as `X` or `NegativeZ` stands for. */
function axisOf(name: unknown): number[] | undefined {
  const [, sign, letter] = (typeof name === 'string' && /^(Positive|Negative)?([XYZ])$/.exec(name)) || []
  return letter ? [...'XYZ'].map((each) => (each !== letter ? 0 : sign === 'Negative' ? -1 : 1)) : undefined
}

/** The constraint, or what is wrong with it. */
function readConstraint(bone: Object3D, constraint: Fields, { nodes }: VrmFile): ConstraintDraft | string {
  const kind = KINDS.find((each) => isFields(constraint[each]))
  if (!kind) return 'it is none of roll, aim and rotation'
  const { source: index, weight = 1, rollAxis, aimAxis } = fieldsOf(constraint, kind)
  const named = (kind === 'roll' ? rollAxis : kind === 'aim' ? aimAxis : undefined) ?? 'X'
  const [source, axis] = [nodes.get(index)?.object, axisOf(named)]
  if (!source) return `its source is node ${quote(index)}, which the scene lacks`
  if (!axis) return `its axis is ${quote(named)}`
  if (!isNumber(weight)) return `its weight is ${quote(weight)}`
  return { kind, bone, source, axis, weight: Math.min(1, Math.max(0, weight)) }
}

/** The nodes whose rotations it reads. */
function inputsOf({ kind, bone, source }: ConstraintDraft): Set<Object3D> {
  const inputs = new Set(kind === 'aim' ? [] : [source])
  for (const start of kind === 'aim' ? [bone, source] : [])
    for (let node = start.parent; node; node = node.parent) inputs.add(node)
  return inputs
}

/** Each after those that it reads. Any that wait for themselves, or for such a one, are left out. */
function inOrder(constraints: ConstraintDraft[]): ConstraintDraft[] {
  const waiting = new Map(constraints.map(({ bone }) => [bone, [] as ConstraintDraft[]]))
  const counts = new Map<ConstraintDraft, number>()
  for (const constraint of constraints) {
    const inputs = [...inputsOf(constraint)].filter((input) => waiting.has(input))
    for (const input of inputs) waiting.get(input)!.push(constraint)
    counts.set(constraint, inputs.length)
  }
  const ordered = constraints.filter((each) => counts.get(each) === 0)
  for (const done of ordered)
    for (const next of waiting.get(done.bone)!)
      if (counts.set(next, counts.get(next)! - 1).get(next) === 0) ordered.push(next)
  return ordered
}

/** The file's node constraints, in the order to run them. */
export function readConstraints(file: VrmFile): ConstraintDraft[] {
  const leaveOut = ({ name }: Object3D, why: string): void =>
    file.leaveOut(`the constraint on node ${quote(name)}`, why)
  const constraints = listOf(file.json.nodes).flatMap((node, index) => {
    const extension = fieldsOf(node, 'extensions').VRMC_node_constraint
    const bone = file.nodes.get(index)?.object
    if (extension === undefined || !bone) return []
    const read = readConstraint(bone, fieldsOf(extension, 'constraint'), file)
    if (typeof read !== 'string') return read
    leaveOut(bone, read)
    return []
  })
  const ordered = new Set(inOrder(constraints))
  for (const each of constraints)
    if (!ordered.has(each)) leaveOut(each.bone, 'it depends on a cycle of constraints')
  return [...ordered]
}
