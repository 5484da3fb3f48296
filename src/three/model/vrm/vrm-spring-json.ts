import type { SpringChain, SpringCollider } from '../../../core/springs/spring-options'
import { fieldsOf, type Fields } from './fields'

// A file may hold anything anywhere. Values are passed on as they are, and checked afterwards.

interface Described {
  chains: SpringChain[]
  colliders: SpringCollider[]
}

/** The most colliders that all chains together list. Groups let a small file list billions. */
const MOST_LISTED = 1_000_000

/** What is not a list becomes one unusable entry, so that it is warned of. */
const entriesOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [null])

/** Makes what lists a chain's colliders by its groups. A group that does not exist gives a collider that does not. */
function collidersIn(groups: unknown[][]): (listed: unknown) => unknown[] {
  let room = MOST_LISTED
  return (listed) =>
    entriesOf(listed).flatMap((index) => {
      const group = (typeof index === 'number' && groups[index]) || [-1]
      return (room -= group.length) < 0 ? [-1] : group
    })
}

/** 0.x writes vectors as objects, and may leave out a 0. */
function vectorOf(value: unknown): unknown[] | undefined {
  const { x = 0, y = 0, z = 0 } = fieldsOf(value)
  return value === undefined ? value : [x, y, z]
}

function describeVrm0({ boneGroups, colliderGroups }: Fields): Described {
  const colliders: Fields[] = []
  const groups = entriesOf(colliderGroups).map((group) =>
    entriesOf(fieldsOf(group).colliders).map((collider) => {
      const { offset = {}, radius } = fieldsOf(collider)
      const [x, y, z] = vectorOf(offset)!
      // Offsets were saved along Unity's z axis, which points the other way.
      const flipped = [x, y, typeof z === 'number' ? -z : z]
      return colliders.push({ bone: fieldsOf(group).node, offset: flipped, radius }) - 1
    }),
  )
  const collidersOf = collidersIn(groups)
  const chains = entriesOf(boneGroups).flatMap((group) => {
    const { bones, center, stiffiness, dragForce, gravityPower, gravityDir, hitRadius, ...more } =
      fieldsOf(group)
    const settings = {
      stiffness: stiffiness,
      dragForce,
      gravityPower,
      gravityDir: vectorOf(gravityDir),
      hitRadius,
    }
    const shared = {
      center: center === -1 ? undefined : (center ?? undefined),
      colliders: collidersOf(more.colliderGroups),
    }
    return entriesOf(bones).map((root) => ({ ...settings, ...shared, root }))
  })
  return { chains, colliders } as unknown as Described
}

function colliderOf(collider: unknown): Fields {
  const { node, shape, extensions } = fieldsOf(collider)
  const extended = fieldsOf(extensions, 'VRMC_springBone_extended_collider').shape
  for (const given of [extended, shape]) {
    const { sphere, capsule, plane } = fieldsOf(given)
    const {
      offset,
      radius,
      inside,
      tail = [0, 0, 0],
      normal = [0, 0, 1],
    } = fieldsOf(sphere ?? capsule ?? plane)
    const common = { bone: node, offset, radius, inside: given === extended && inside === true }
    if (sphere) return common
    if (capsule) return { ...common, tail }
    if (plane) return { ...common, normal }
  }
  return { bone: node, radius: 'no shape' }
}

function describeVrm1({ springs, colliders, colliderGroups }: Fields): Described {
  const collidersOf = collidersIn(
    entriesOf(colliderGroups).map((group) => entriesOf(fieldsOf(group).colliders)),
  )
  const chains = entriesOf(springs).map((spring) => {
    const { joints, center, colliderGroups } = fieldsOf(spring)
    return {
      joints: entriesOf(joints).map((joint) => ({ ...fieldsOf(joint), bone: fieldsOf(joint).node })),
      center: center ?? undefined,
      colliders: collidersOf(colliderGroups),
    }
  })
  return { chains, colliders: entriesOf(colliders).map(colliderOf) } as unknown as Described
}

/** The springs of either version in one form, with nodes for bones; undefined for a file that has neither. */
export function describeSprings(extensions: unknown): Described | undefined {
  const { VRMC_springBone: modern, VRM } = fieldsOf(extensions)
  const { secondaryAnimation: old } = fieldsOf(VRM)
  return modern ? describeVrm1(fieldsOf(modern)) : old ? describeVrm0(fieldsOf(old)) : undefined
}
