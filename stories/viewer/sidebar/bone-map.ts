import { SinewError, type BoneMap, type HumanBone, type Rig } from 'react-three-sinew'
import { humanoidOf, mapHumanoid, type Humanoid } from '../../../src/core/humanoid/humanoid'

export type Side = keyof BoneMap

/** The bones that retargeting will use: those that were picked, and its guesses for the rest. */
export function findParts(rig: Rig, picked: BoneMap[Side]): Humanoid {
  try {
    return picked ? mapHumanoid(rig, picked) : humanoidOf(rig)
  } catch (error) {
    // A pick may clash with a VRM's own map. The refused clip says so.
    if (!(error instanceof SinewError)) throw error
    return humanoidOf(rig)
  }
}

/** The map with one part given to `bone`, or left to be guessed if that is -1. An empty map is no map. */
export function pickBone(
  map: BoneMap,
  side: Side,
  rig: Rig,
  part: HumanBone,
  bone: number,
): BoneMap | undefined {
  // A bone plays one part.
  const picks = Object.entries(map[side] ?? {}).filter(
    ([other, its]) => other !== part && rig.find(its) !== bone,
  )
  // A name finds only one of the bones that share it.
  if (bone >= 0) picks.push([part, rig.find(rig.names[bone]) === bone ? rig.names[bone] : bone])
  const next = { ...map, [side]: picks.length > 0 ? Object.fromEntries(picks) : undefined }
  return next.source || next.target ? next : undefined
}
