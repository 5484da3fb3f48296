import { kernel } from '../../kernel/kernel'
import { BONE_ENTRY } from '../../kernel/layout'
import type { Workspace } from './workspace'

/** Some of a rig's bones, listed for the kernel so that each one's subtree is a run. */
export class Subtrees {
  readonly #table: number
  /** Where each bone is in the list, and how many of the list's bones its subtree has. */
  readonly #places: Int32Array
  readonly #spans: Int32Array

  /** `bones` are in the rig's order, and include all of their ancestors. */
  constructor(workspace: Workspace, bones: ArrayLike<number>) {
    const { size, parents } = workspace.rig
    this.#table = workspace.listInOrder(bones).address
    this.#places = new Int32Array(size)
    this.#spans = new Int32Array(size)
    for (let place = bones.length - 1; place >= 0; place--) {
      const bone = bones[place]
      this.#places[bone] = place
      this.#spans[bone]++
      if (parents[bone] >= 0) this.#spans[parents[bone]] += this.#spans[bone]
    }
  }

  /** Multiplies the bones of a subtree by their parents, but for the first `skipped`. */
  place(bone: number, skipped: number): void {
    kernel.modelMatrices(
      this.#table + (this.#places[bone] + skipped) * BONE_ENTRY,
      this.#spans[bone] - skipped,
    )
  }
}
