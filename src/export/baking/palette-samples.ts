import { remember } from '../../core/remember'
import { heap } from '../../kernel/heap'
import type { Character } from '../../three/character/character'
import { countWeightSets } from '../../three/meshes/influences'
import type { Skin } from '../../three/model/skin'
import type { SkinPoses } from '../gltf/best-four'

/** How many poses are kept, over all of the clips. */
const POSES = 96
/** As a share of the model's size. */
const TOLERANCE = 1e-3

/** Some poses of the skins that have vertices with over four joints, by which to judge what four would do. */
export class PaletteSamples {
  readonly poses = new Map<Skin, SkinPoses>()
  readonly #character: Character
  readonly #perClip: number
  readonly #tolerance: number

  constructor(character: Character, clips: number, size: number) {
    this.#tolerance = TOLERANCE * size
    this.#character = character
    this.#perClip = Math.max(5, Math.ceil(POSES / clips))
  }

  /** Takes those of the clip that is playing. */
  take(duration: number): void {
    const { renderer, director } = this.#character
    const heavy = new Set(
      renderer.parts.flatMap((part) =>
        part.palette && countWeightSets(part.geometry) > 1 ? part.palette : [],
      ),
    )
    for (let pose = 0; pose < this.#perClip && heavy.size > 0; pose++) {
      director.seek((duration * pose) / (this.#perClip - 1))
      renderer.poseFully()
      for (const { skin, address } of heavy)
        remember(this.poses, skin, (): SkinPoses => ({
          palettes: [],
          tolerance: this.#tolerance,
        })).palettes.push(heap.f32.slice(address, address + 16 * skin.joints.length))
    }
  }
}
