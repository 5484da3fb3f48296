import { SinewError } from '../errors'
import { checkLimit, MAX_NESTING } from '../limits'

/** Bone indices depth first. Refuses a parent that does not exist, a cycle, and nesting past the limit. */
export function orderBones(rig: string, names: readonly string[], parents: Int32Array): Int32Array {
  const label = (bone: number): string => `"${names[bone] || bone}"`
  const children = Array.from(parents, (): number[] => [])
  const pending: number[] = []
  for (let bone = parents.length - 1; bone >= 0; bone--) {
    const siblings = parents[bone] === -1 ? pending : children[parents[bone]]
    if (!siblings) {
      const cause = `has parent ${parents[bone]}, but the bones are 0 to ${parents.length - 1}`
      throw new SinewError('invalid-rig', `Bone ${label(bone)} of "${rig}" ${cause}.`)
    }
    siblings.push(bone)
  }

  const order: number[] = []
  const depths = new Int32Array(parents.length)
  for (let bone = pending.pop(); bone !== undefined; bone = pending.pop()) {
    depths[bone] = parents[bone] < 0 ? 1 : depths[parents[bone]] + 1
    if (depths[bone] > MAX_NESTING) checkLimit(`The nesting of "${rig}"`, depths[bone], MAX_NESTING)
    order.push(bone)
    for (const child of children[bone]) pending.push(child)
  }

  let stray = depths.indexOf(0)
  if (stray < 0) return Int32Array.from(order)
  // A bone that no root reaches may only hang from the cycle; enough steps up always land on it.
  for (let step = 0; step < parents.length; step++) stray = parents[stray]
  throw new SinewError(
    'invalid-rig',
    `Bone ${label(stray)} of "${rig}" is its own ancestor. Break the cycle of parents.`,
  )
}
