import type { Table, Workspace } from '../../core/posing/workspace'
import { jointTable } from '../meshes/palette'
import type { Skin } from '../model/skin'
import type { Records } from './records'

/** One character's palettes in its batch's texture: side by side, three texels to a joint. */
export class SharedPose {
  /** -1 if there was no room. */
  readonly at: number
  readonly texels: number
  readonly #workspace: Workspace
  readonly #records: Records
  readonly #palettes = new Map<Skin, { joints: Table; offset: number }>()

  constructor(workspace: Workspace, records: Records, skins: readonly Skin[]) {
    let texels = 0
    for (const skin of new Set(skins)) {
      this.#palettes.set(skin, { joints: jointTable(workspace, skin, this), offset: texels })
      texels += skin.joints.length * 3
    }
    this.#workspace = workspace
    this.#records = records
    this.texels = texels
    this.at = records.claim(texels)
  }

  /** What the kernel is to write. They change when the texture grows. */
  get targets(): { joints: Table; address: number; rows: number }[] {
    const { address } = this.#records.texture
    const palettes = this.at < 0 ? [] : [...this.#palettes.values()]
    return palettes.map(({ joints, offset }) => ({
      joints,
      address: address + (this.at + offset) * 4,
      rows: 3,
    }))
  }

  /** Where a skin's matrices lie, or -1. */
  placeOf(skin: Skin): number {
    return this.at < 0 ? -1 : this.at + this.#palettes.get(skin)!.offset
  }

  free(): void {
    if (this.at >= 0) this.#records.release(this.at, this.texels)
    this.#workspace.leave(this)
  }
}
