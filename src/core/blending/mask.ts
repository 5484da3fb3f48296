import { checkNumber } from '../errors'
import type { Rig } from '../rig/rig'

/** Which bones a layer moves, and how much. A list of names is short for `{ bones }`. */
export type Mask<Bone extends string = string> =
  | readonly Bone[]
  | {
      /** These bones and all below them. With neither this nor `bones`, it starts from the whole rig. */
      from?: Bone | readonly Bone[]
      /** Single bones: a list, or a weight from 0 to 1 for each. These win over `from` and `except`. */
      bones?: readonly Bone[] | Readonly<Partial<Record<Bone, number>>>
      /** Leaves out these bones and all below them. */
      except?: Bone | readonly Bone[]
      /** Over how many bones the weight ramps, down from each `from` and `except` bone. Default 0. */
      feather?: number
    }

const isList = (value: unknown): value is readonly string[] => Array.isArray(value)

/** A weight for each bone. Throws `unknown-bone` for a name that the rig lacks. */
export function maskWeights(mask: Mask, rig: Rig): Float32Array {
  const { from, bones, except, feather = 0 } = isList(mask) ? { bones: mask } : mask
  const weights = new Float32Array(rig.size).fill(from === undefined && bones === undefined ? 1 : 0)
  const depths = new Int32Array(rig.size)
  checkNumber("A mask's feather", feather, 0)

  const ramp = (
    roots: string | readonly string[],
    apply: (weight: number, share: number) => number,
  ): void => {
    for (const root of [roots].flat().map((name) => rig.indexOf(name))) {
      for (const bone of rig.subtree(root)) {
        depths[bone] = bone === root ? 1 : depths[rig.parents[bone]] + 1
        weights[bone] = apply(weights[bone], Math.min(1, depths[bone] / (feather + 1)))
      }
    }
  }
  ramp(from ?? [], Math.max)
  ramp(except ?? [], (weight, share) => weight * (1 - share))
  const listed = isList(bones) ? bones.map((name) => [name, 1] as const) : Object.entries(bones ?? {})
  for (const [name, weight = 0] of listed) {
    weights[rig.indexOf(name)] = Math.min(1, checkNumber(`The mask's weight for "${name}"`, weight, 0))
  }
  return weights
}
