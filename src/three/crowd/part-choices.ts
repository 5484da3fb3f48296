import { SinewError } from '../../core/errors'
import { findPart } from '../character/find-part'
import type { Part } from '../meshes/part'
import type { CrowdSkeleton } from './crowd-skeleton'
import type { Submesh } from './submesh'

/** For a mesh or a node by name, a number for each instance: 0 leaves it off that one. */
export type PartChoices<PartName extends string = string> = {
  readonly [Name in PartName]?: Float32Array | Uint8Array
}

export function checkChoices(choices: PartChoices, count: number): void {
  for (const [name, flags] of Object.entries(choices)) {
    if (flags === undefined || (ArrayBuffer.isView(flags) && flags.length >= count)) continue
    const has = ArrayBuffer.isView(flags) ? `has ${flags.length} numbers` : 'is not a typed array'
    const fix = `Give a Uint8Array with a 0 or 1 for each of the ${count} instances`
    throw new SinewError('invalid-value', `"${name}" in a crowd's "parts" ${has}. ${fix}.`)
  }
}

/** Whether a submesh is a part, hangs on it, or lies below it. */
function isUnder({ owner, skin, level }: Submesh, found: Part | number, parents: ArrayLike<number>): boolean {
  if (owner === found) return true
  const top = typeof found === 'number' ? found : found.node
  let node = owner?.node ?? (level?.isSkinned ? -1 : skin.joints[0])
  while (node >= 0 && node !== top) node = parents[node]
  return node >= 0
}

/** Gives each submesh the choices that bear on it. Returns what is wrong with any name. */
export function assignChoices(
  choices: PartChoices,
  skeleton: CrowdSkeleton,
  submeshes: readonly Submesh[],
): string[] {
  const faults: string[] = []
  for (const submesh of submeshes) submesh.choices = []
  for (const [name, flags] of Object.entries(choices)) {
    try {
      const found = findPart(skeleton.renderer, name)
      for (const submesh of submeshes)
        if (flags && isUnder(submesh, found, skeleton.rig.parents)) submesh.choices.push(flags)
    } catch (error) {
      faults.push((error as SinewError).message)
    }
  }
  return faults
}
