import type { InstanceSet } from '../../core/time/clock'
import { WHOLE } from '../../core/time/moment'

/** Past this many changed instances, all are read. */
const MOST_CHANGED = 4096

/** How many instances a crowd has, and which of them have numbers that are still to be read. */
export class InstanceList implements InstanceSet {
  count = 0
  isDisposed = false
  readonly isSampled: boolean
  readonly #changed: Int32Array
  #listed = 0
  areAllChanged = true

  constructor(isSampled: boolean) {
    this.isSampled = isSampled
    this.#changed = new Int32Array(isSampled ? MOST_CHANGED : 0)
  }

  get changedCount(): number {
    return this.areAllChanged ? this.count : this.#listed
  }

  has(instance: number): boolean {
    return instance < this.count && !this.isDisposed
  }

  changedAt(index: number): number {
    return this.areAllChanged ? index : this.#changed[index]
  }

  markChanged(instance: number): void {
    const changed = this.#changed
    if (this.areAllChanged || instance >= this.count) return
    if (instance === WHOLE || this.#listed === MOST_CHANGED) this.areAllChanged = true
    // Reading an instance marks it again, so it must not be listed twice.
    else if (this.#listed === 0 || changed.lastIndexOf(instance, this.#listed - 1) < 0)
      changed[this.#listed++] = instance
  }

  /** They have all been read. A posed crowd's arrays are read on every frame, so it never says this. */
  clear(): void {
    this.areAllChanged = false
    this.#listed = 0
  }
}
