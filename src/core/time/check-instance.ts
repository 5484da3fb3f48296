import { SinewError } from '../errors'
import type { Member } from './group'

/** The size of the largest crowd that a controller plays on, or 0. */
export function countInstances({ tracks }: Pick<Member, 'tracks'>): number {
  let count = 0
  for (let t = 0; t < tracks.length; t++) count = Math.max(count, tracks[t].animator.instanceSet?.count ?? 0)
  return count
}

/** Returns `instance` if a crowd of `count` has it, and throws otherwise. With no count, `asked` plays on no crowd. */
export function checkInstance(instance: number, count: number | undefined, asked?: string): number {
  if (Number.isInteger(instance) && instance >= 0 && instance < (count ?? 0)) return instance
  const cause =
    count === undefined ? `${asked} that plays on no crowd` : `a crowd of ${count}. They count from 0`
  throw new SinewError('invalid-value', `There is no instance ${instance} in ${cause}.`)
}
