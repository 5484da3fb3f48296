import type { Sequence } from '../../curves/sequence'
import { findNode } from '../../rig/find-node'
import { lineage, localOf } from '../../rig/hierarchy'
import type { Rig } from '../../rig/rig'
import { humanoidOf, type Humanoid } from '../humanoid'
import { placeBones } from '../places'
import type { BoneChannel } from './player'
import { referencePose } from '../reference-pose'
import { isSameTurn, length, minus } from '../vectors'

/** The bone of `to` that a clip for `from` would move in place of this one. Unnamed bones must all line up. */
export function twinOf(bone: number, from: Rig, to: Rig): number {
  return from.names[bone] || `${from.parents}` === `${to.parents}` ? findNode(bone, from, to) : -1
}

/**
 * Whether binding by name gives the same pose: each part has a namesake at the same offset from its parent, as saved
 * or as bound. Rotations don't matter, since the clip replaces them, and nor does where a bone that slides was saved.
 */
export function sameSkeleton(from: Rig, to: Rig, parts: Humanoid, moves: readonly BoneChannel[]): boolean {
  const posesOf = (rig: Rig): Float64Array[] => [rig.rest, referencePose(rig).pose]
  const sameOffset = (bone: number, twin: number): boolean =>
    posesOf(from).some((own) => {
      const [offset] = localOf(own, bone)
      const limit = 1e-3 * length(offset) + 1e-6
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
  return [...parts].every(([part, bone]) => {
    const twin = twinOf(bone, from, to)
    // A namesake that no skin uses is a leftover, if the body is on other bones.
    if (twin < 0 || (!to.skinned[twin] && to.skinned[humanoidOf(to).get(part)!])) return false
    if (sameOffset(bone, twin)) return true
    if (part === 'hips') return sameSpace(bone)
    // The lengths of the limbs are what tells one body from another. A foot that hangs from the root has none.
    const loose = /Foot/.test(part) && !lineage(from, bone).includes(parts.get('hips')!)
    return loose || (!/Lower/.test(part) && slides(bone))
  })
}
