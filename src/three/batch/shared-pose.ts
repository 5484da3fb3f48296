import type { Table, Workspace } from '../../core/posing/workspace'
import { kernel } from '../../kernel/kernel'
import { jointTable } from '../meshes/palette'
import type { Skin } from '../model/skin'
import type { Records } from './records'

/** One character's palettes in its batch's texture, three texels to a joint. */
export class SharedPose {
  readonly #workspace: Workspace
  readonly #records: Records
  readonly #palettes: { skin: Skin; joints: Table; at: number }[] = []
  readonly #onNeeded: () => void

  /** `onNeeded` is called when there is a new palette, which waits for the next pose. */
  constructor(workspace: Workspace, records: Records, onNeeded: () => void) {
    this.#workspace = workspace
    this.#records = records
    this.#onNeeded = onNeeded
  }

  /** Where a skin's matrices lie, or -1 if there is no room for them. */
  placeOf(skin: Skin): number {
    const palettes = this.#palettes
    for (let i = 0; i < palettes.length; i++) if (palettes[i].skin === skin) return palettes[i].at
    const at = this.#records.claim(skin.joints.length * 3)
    if (at < 0) return at
    palettes.push({ skin, joints: jointTable(this.#workspace, skin, this), at })
    this.#onNeeded()
    return at
  }

  /** Copies the pose out of the workspace. */
  write(): void {
    const { texture } = this.#records
    for (let i = 0; i < this.#palettes.length; i++) {
      const { joints, at } = this.#palettes[i]
      kernel.palette(joints.address, joints.count, texture.address + at * 4, 3)
      texture.touch(at, joints.count * 3)
    }
  }

  clear(): void {
    for (const { joints, at } of this.#palettes.splice(0)) this.#records.release(at, joints.count * 3)
    this.#workspace.leave(this)
  }
}
