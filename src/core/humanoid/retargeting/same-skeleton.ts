import type { Sequence } from '../../curves/sequence'
import { findNode } from '../../rig/find-node'
import { lineage, localOf } from '../../rig/hierarchy'
import type { Rig } from '../../rig/rig'
import { humanoidOf, missingParts, type Humanoid } from '../humanoid'
import { placeBones } from '../places'
import { spansOf } from '../spans'
import { isSameTurn, length, minus } from '../vectors'
import { boundPose } from './bound-pose'
import type { BoneChannel } from './player'
import { isStance } from './stance'

/** The bone of `to` that a clip for `from` would move in place of this one. Unnamed bones must all line up. */
export function twinOf(bone: number, from: Rig, to: Rig): number {
  return from.names[bone] || `${from.parents}` === `${to.parents}` ? findNode(bone, from, to) : -1
}

/**
 * Whether binding by name gives the same pose: each part has a namesake at the same offset from its parent, as saved
 * or as bound. The clip replaces rotations, and the positions of bones that slide, so those don't matter.
 */
export function sameSkeleton(from: Rig, to: Rig, parts: Humanoid, moves: readonly BoneChannel[]): boolean {
  const posesOf = (rig: Rig): Float64Array[] => [rig.rest, boundPose(rig).pose]
  const sameOffset = (bone: number, twin: number, tolerance: number): boolean =>
    posesOf(from).some((own) => {
      const [offset] = localOf(own, bone)
      const limit = tolerance * length(offset) + 1e-6
      return posesOf(to).some((other) => length(minus(offset, localOf(other, twin)[0])) <= limit)
    })
  const slides = (bone: number): boolean =>
    moves.some(
      ({ target, property, sequence }) =>
        target === bone &&
        property === 'position' &&
        !(sequence as Partial<Sequence>).isConstant?.(1e-3 * length(localOf(from.rest, bone)[0])),
    )
  /** Whether the nodes that hold the topmost animated bone are turned alike, so that up is up for both. */
  const sameSpace = (hips: number): boolean => {
    const top = lineage(from, hips).findLast((bone) => moves.some(({ target }) => target === bone)) ?? hips
    const twin = twinOf(top, from, to)
    const [a, b] = [from, to].map(
      (rig, i) => placeBones(rig, rig.rest)[rig.parents[i ? twin : top]]?.rotation,
    )
    return twin >= 0 && isSameTurn(a ?? [0, 0, 0, 1], b ?? [0, 0, 0, 1])
  }
  // In a pose that was saved from a clip, the trunk's joints may have shifted too.
  const posed = [from, to].some((rig) => {
    const own = humanoidOf(rig)
    return !missingParts(own).length && !isStance(spansOf(own, placeBones(rig, boundPose(rig).pose)), true)
  })
  return [...parts].every(([part, bone]) => {
    const twin = twinOf(bone, from, to)
    // A namesake that no skin uses is a leftover, if the body is on other bones.
    if (twin < 0 || (!to.skinned[twin] && to.skinned[humanoidOf(to).get(part)!])) return false
    if (sameOffset(bone, twin, posed && /spine|UpperLeg|Shoulder/.test(part) ? 0.4 : 1e-3)) return true
    if (part === 'hips') return sameSpace(bone)
    // The lengths of the limbs are what tells one body from another. A foot that hangs from the root has none.
    const loose = /Foot/.test(part) && !lineage(from, bone).includes(parts.get('hips')!)
    return loose || (!/Lower/.test(part) && slides(bone))
  })
}
