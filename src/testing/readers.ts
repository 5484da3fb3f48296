import { Matrix4, Vector3, type Mesh } from 'three'
import type { HumanBone } from '../core/humanoid/human-bones'
import { weightOf } from '../react/tracks/weight-of'
import type { Character } from '../three/character/character'

/** Where a bone is now, in the character's own space. */
export function bonePosition<BoneName extends string>(
  character: Character<string, BoneName>,
  bone: NoInfer<BoneName> | HumanBone | number,
): [x: number, y: number, z: number] {
  return new Vector3().setFromMatrixPosition(character.boneMatrix(bone, new Matrix4())).toArray()
}

/** Each morph target's weight now, by name. Where meshes share a name, it is the first one's. */
export function morphWeights(character: Character): Record<string, number> {
  character.refresh()
  const entries = character.renderer.parts.flatMap(({ object }) => {
    const { morphTargetDictionary = {}, morphTargetInfluences = [] } = object as Mesh
    return Object.entries(morphTargetDictionary).map(
      ([name, index]) => [name, morphTargetInfluences[index]] as const,
    )
  })
  return Object.fromEntries(entries.reverse())
}

/** The clips that have an effect now, each with its weight after fades, transitions and its layer's weight. */
export function activeClips(character: Character): Record<string, number> {
  character.refresh()
  const weights = new Map<string, number>()
  for (const track of character.tracks) {
    const { clip } = track
    const weight = weightOf(track)
    if (weight > 0 && !clip.isPoseWeights) weights.set(clip.name, (weights.get(clip.name) ?? 0) + weight)
  }
  return Object.fromEntries(weights)
}
