import { SinewError } from '../../core/errors'
import { checkLimit, MAX_INSTANCES } from '../../core/limits'
import type { Level } from '../instancing/levels'
import type { PartChoices } from './part-choices'

/** What can be changed on a living crowd. */
export interface CrowdSettings<PartName extends string = string> {
  /** A column-major 4x4 matrix for each instance. It stays yours. Default: an array of the crowd's own, as for `null`. */
  matrices?: Float32Array | null
  /** Linear red, green and blue for each instance, which multiply the materials' colour. It stays yours. */
  colors?: Float32Array | null
  /** Linear red, green and blue for each instance, which it gives off besides what its materials do. It stays yours. */
  emissives?: Float32Array | null
  /** For some meshes or nodes, by name, which instances have them: a 0 or 1 for each. It stays yours. */
  parts?: PartChoices<NoInfer<PartName>> | null
  /** Simpler models that are drawn for distant instances. */
  levels?: readonly Level[] | null
  /** How many instances to make room for ahead, so that raising the count allocates no texture. */
  capacity?: number
  /**
   * Beyond this distance from the camera an instance is posed less often: up to twice it, on every second frame,
   * and so on. Default Infinity.
   */
  fullRateDistance?: number
}

/** How a crowd is made. */
export interface CrowdOptions<PartName extends string = string> extends CrowdSettings<PartName> {
  /**
   * `'posed'` poses each instance on the CPU, exactly as a single character. `'sampled'` leaves that to the vertex
   * shader, so a frame costs the CPU the same at any count; it has no layers, and reads arrays only after
   * `markChanged`. Default `'posed'`.
   */
  mode?: 'posed' | 'sampled'
}

export function checkCount(what: string, count: number): void {
  if (!Number.isInteger(count) || count < 0)
    throw new SinewError('invalid-value', `A crowd's ${what} is ${count}. Give a whole number of 0 or more.`)
  checkLimit(`A crowd's ${what}`, count, MAX_INSTANCES)
}
