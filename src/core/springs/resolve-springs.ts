import { SinewError } from '../errors'
import { warn } from '../logger'
import { remember } from '../remember'
import { localOf } from '../rig/hierarchy'
import type { Rig } from '../rig/rig'
import { unknownName } from '../unknown-name'
import { checkChains, checkColliders, type SpringTree } from './check-springs'
import { Fault, shown } from './check-values'
import type { SpringChain, SpringOptions } from './spring-options'
import { MODEL, type Collider, type SpringData, type SpringSet } from './spring-set'

function treeOf(rig: Rig): SpringTree {
  const children = rig.names.map((): number[] => [])
  const isApart = (bone: number): boolean => localOf(rig.rest, bone)[0].some((c) => c !== 0)
  // A child that sits on its parent, as a mesh does, gives it no direction.
  for (const wanted of [true, false])
    for (const bone of rig.order) if (isApart(bone) === wanted) children[rig.parents[bone]]?.push(bone)
  return {
    name: rig.name,
    indexOf(bone, isCenter) {
      if (typeof bone !== 'string' && typeof bone !== 'number')
        throw new Fault(`it has ${shown(bone)} where a bone's name belongs`)
      const index = rig.findBone(bone)
      if (index >= 0) return index
      if (isCenter && bone === 'model') return MODEL
      throw new Fault(unknownName('bone', bone, 'the model', rig.names).message.slice(0, -1))
    },
    nameOf: (bone) => rig.names[bone],
    parentOf: (bone) => rig.parents[bone],
    childrenOf: (bone) => children[bone],
    warn,
  }
}

/** The springs that a program's options make of a model's own. With no options, a file's come back as they are. */
export function resolveSprings(
  rig: Rig,
  own: SpringData | undefined,
  { chains, colliders, center }: SpringOptions & Pick<SpringChain, 'center'>,
): SpringSet {
  for (const [name, list] of Object.entries({ chains, colliders })) {
    if (list === undefined || Array.isArray(list)) continue
    throw new SinewError('invalid-value', `The springs' \`${name}\` is ${shown(list)}. Give a list.`)
  }
  const source = chains ? { chains, colliders } : (own ?? {})
  const added = chains ? undefined : colliders
  if ('joints' in source && !added && center === undefined) return source

  const tree = treeOf(rig)
  const { joints, isVrm } =
    'joints' in source
      ? source
      : {
          joints: checkChains(tree, source.chains ?? [], checkColliders(tree, source.colliders)),
          isVrm: false,
        }
  const more = checkColliders(tree, added).filter((collider) => !!collider)
  const lists = new Map<readonly Collider[], Collider[]>()

  const isModel = center === 'model' && rig.find(center) < 0
  const everyCenter = center === undefined ? center : isModel ? MODEL : rig.indexOf(center)
  return {
    isVrm,
    joints: joints.map((joint) => ({
      ...joint,
      center: everyCenter ?? joint.center,
      colliders: remember(lists, joint.colliders, () => [...joint.colliders, ...more]),
    })),
  }
}
