import { remember } from '../../../core/remember'
import { checkChains, checkColliders, type SpringTree } from '../../../core/springs/check-springs'
import { Fault, shown } from '../../../core/springs/check-values'
import type { Collider, SpringData } from '../../../core/springs/spring-set'
import type { SceneIndex } from '../index-objects'
import type { IndexOf } from '../model'
import { describeSprings } from './vrm-spring-json'

function treeOf({ json, nodes }: SceneIndex, name: string, warn: SpringTree['warn']): SpringTree {
  const childrenOf = (node: number): number[] => json.nodes![node].children ?? []
  const parents = new Map([...nodes.keys()].flatMap((node) => childrenOf(node).map((child) => [child, node])))
  return {
    name,
    indexOf(node) {
      if (nodes.has(node as number)) return node as number
      throw new Fault(`its node ${shown(node)} is missing from the scene`)
    },
    nameOf: (node) => String(json.nodes![node].name ?? node),
    parentOf: (node) => parents.get(node) ?? -1,
    childrenOf,
    warn,
  }
}

/** A VRM's springs, once its nodes have their bones. What is unusable gets a warning now, and is left out. */
export function readSprings(
  index: SceneIndex,
  name: string,
  warn: (message: string) => void,
): ((indexOf: IndexOf) => SpringData) | undefined {
  const described = describeSprings(index.json.extensions)
  if (!described) return undefined
  if (index.json.extensionsUsed?.includes('VRMC_springBone_limit'))
    warn(`"${name}" limits its springs' angles with VRMC_springBone_limit, which is not applied.`)
  const tree = treeOf(index, name, warn)
  const joints = checkChains(tree, described.chains, checkColliders(tree, described.colliders))

  return (indexOf) => {
    const boneOf = (node: number): number => (node < 0 ? node : indexOf(index.nodes.get(node)!.object))
    const colliders = new Map<Collider, Collider>()
    const lists = new Map<readonly Collider[], Collider[]>()
    const place = (each: Collider): Collider =>
      remember(colliders, each, () => ({ ...each, bone: boneOf(each.bone) }))
    return {
      isVrm: true,
      joints: joints.map((joint) => ({
        ...joint,
        bone: boneOf(joint.bone),
        tail: boneOf(joint.tail),
        center: boneOf(joint.center),
        stiffness: joint.stiffness ?? 1,
        colliders: remember(lists, joint.colliders, () => joint.colliders.map(place)),
      })),
    }
  }
}
