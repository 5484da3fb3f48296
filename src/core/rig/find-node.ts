import type { Rig } from './rig'

/** The node of `rig` that a channel's target stands for, in a clip made for `source`; or else -1. */
export function findNode(target: string | number, source: Rig | undefined, rig: Rig): number {
  if (typeof target === 'string' || !source) return rig.find(target)
  const named = rig.find(source.names[target])
  // The same index under the same name is the same node, even where names repeat or are empty.
  const same = source.names[target] === rig.names[target]
  const leftover = source.size !== rig.size && rig.skinned[named] && !rig.skinned[target]
  return same && !leftover ? rig.find(target) : named
}
