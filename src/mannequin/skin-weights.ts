import { MathUtils, type Vector3 } from 'three'
import type { MannequinBone } from './skeleton'

/** The bones that move a vertex: at most four, with weights that add up to 1. */
type Weights = readonly (readonly [bone: MannequinBone, weight: number])[]

/** Gives the weights of a vertex from its place in the T-pose. */
export type Skin = (point: Vector3) => Weights

/** A bone that takes over from those before it between two coordinates. */
type Handover = readonly [bone: MannequinBone, from: number, to: number]

/** Follows one bone. */
export function rigid(bone: MannequinBone): Skin {
  const weights: Weights = [[bone, 1]]
  return () => weights
}

/** Passes smoothly from bone to bone along an axis, in either direction. */
export function chain(axis: 'x' | 'y' | 'z', first: MannequinBone, ...handovers: Handover[]): Skin {
  const start = rigid(first)
  const steps = handovers.map(([bone, from, to]) => ({ skin: rigid(bone), from, to }))
  return (point) =>
    steps.reduce((before, { skin, from, to }) => {
      const share = MathUtils.smoothstep((point[axis] - from) / (to - from), 0, 1)
      return blend(before, skin(point), share)
    }, start(point))
}

/** `share` of the way from one set of weights to another, which has other bones. */
export function blend(from: Weights, to: Weights, share: number): Weights {
  if (share === 0) return from
  if (share === 1) return to
  const scale = (weights: Weights, by: number): Weights => weights.map((pair) => [pair[0], pair[1] * by])
  return scale(from, 1 - share).concat(scale(to, share))
}
