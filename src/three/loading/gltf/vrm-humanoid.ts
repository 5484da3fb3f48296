import type { Object3D } from 'three'
import type { SceneIndex } from './scene-index'

/** Which node plays which part, by VRM 1.0's bone names; undefined for a file that is not a VRM. */
export function readHumanoid({ json, nodes }: SceneIndex): Record<string, Object3D> | undefined {
  const { VRM, VRMC_vrm, VRMC_vrm_animation } = json.extensions ?? {}
  const modern = (VRMC_vrm ?? VRMC_vrm_animation)?.humanoid?.humanBones
  // 1.0 renamed the thumb's bones, each to the name of the one before.
  const rename = (bone: string): string =>
    bone.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal')
  const bones = modern
    ? Object.entries(modern).map(([bone, entry]) => ({ bone, node: entry?.node }))
    : VRM?.humanoid?.humanBones?.map(({ bone = '', node }) => ({ bone: rename(bone), node }))
  const found = bones?.filter(({ bone, node }) => bone && nodes.has(node))
  return found?.length
    ? Object.fromEntries(found.map(({ bone, node }) => [bone, nodes.get(node)!.object]))
    : undefined
}
