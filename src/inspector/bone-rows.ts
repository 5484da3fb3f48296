import type { Rig } from '../core/rig/rig'
import type { Model } from '../three/model/model'
import { matching } from './words'

/** One line of the bone tree. */
export interface BoneRow {
  bone: number
  /** 1 for a root. */
  level: number
  /** Its place among its siblings, from 1. */
  place: number
  siblings: number
  /** Missing for a leaf. */
  expanded: boolean | undefined
}

export const boneName = (rig: Rig, bone: number): string => rig.names[bone] || `(node ${bone})`

/** The nodes that count as bones: the joints of its skins; or, if it has no skin, those that the file calls joints. */
export function jointsOf({ parts, rig }: Model): ReadonlySet<number> {
  const skins = [...new Set(parts.flatMap(({ skin }) => skin ?? []))]
  if (skins.length === 0) return new Set(rig.order.filter((bone) => rig.joints[bone]))
  return new Set(skins.flatMap(({ joints }) => [...joints]).filter((bone) => bone >= 0))
}

/** The rows that show, depth first. A search gives a flat list of its matches instead. */
export function boneRows(rig: Rig, collapsed: ReadonlySet<number>, search: string): BoneRow[] {
  const { order, parents, names } = rig
  if (search.trim()) {
    const found = [...order].filter((bone) => matching(search)(names[bone]))
    return found.map((bone, i) => ({
      bone,
      level: 1,
      place: i + 1,
      siblings: found.length,
      expanded: undefined,
    }))
  }

  // These are indexed by bone + 1, so that the roots have a parent too.
  const [children, seen, levels, hidden] = [0, 1, 2, 3].map(() => new Int32Array(rig.size + 1))
  for (const parent of parents) children[parent + 1]++
  const rows: BoneRow[] = []
  for (const bone of order) {
    const parent = parents[bone] + 1
    const level = (levels[bone + 1] = levels[parent] + 1)
    hidden[bone + 1] = hidden[parent] || Number(collapsed.has(parents[bone]))
    if (hidden[bone + 1]) continue
    const expanded = children[bone + 1] > 0 ? !collapsed.has(bone) : undefined
    rows.push({ bone, level, place: ++seen[parent], siblings: children[parent], expanded })
  }
  return rows
}
