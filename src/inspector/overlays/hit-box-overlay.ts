import { BufferGeometry, LineBasicMaterial, LineSegments } from 'three'
import type { BoneShapes } from '../../react/binding/bone-shapes'
import type { Character } from '../../three/character/character'
import { ON_TOP, Overlay, PICKED } from './overlay'
import { capsuleWires, hullWires } from './wires'

/** The colliders of a character's `<HitBoxes>`, where the physics has them. */
export class HitBoxOverlay extends Overlay {
  readonly #plain = new LineBasicMaterial({ ...ON_TOP, color: '#ff2d6f' })
  readonly #picked = new LineBasicMaterial({ ...ON_TOP, color: PICKED })
  /** `handle` is that of the collider whose outline the lines hold. */
  readonly #boxes: { set: BoneShapes; index: number; handle: number; lines: LineSegments }[]

  constructor(character: Character, sets: readonly BoneShapes[]) {
    super(character)
    this.#boxes = sets.flatMap((set) =>
      set.shapes.map(({ matrix }, index) => {
        const lines = this.draw(new LineSegments(undefined, this.#plain), { matrixWorld: matrix }, 4)
        return { set, index, handle: NaN, lines }
      }),
    )
  }

  select(bone: number): void {
    for (const { set, index, lines } of this.#boxes)
      lines.material = set.shapes[index].bone === bone ? this.#picked : this.#plain
  }

  protected follow(): void {
    for (let i = 0; i < this.#boxes.length; i++) {
      const box = this.#boxes[i]
      const { handle } = box.set.shapes[box.index]
      box.lines.visible = !Number.isNaN(handle)
      if (!box.lines.visible || handle === box.handle) continue
      const outline = box.set.outlineOf(box.index)
      box.handle = handle
      box.lines.geometry.dispose()
      box.lines.geometry = new BufferGeometry().setFromPoints(
        'radius' in outline
          ? capsuleWires(outline.ends[0], outline.ends[1], outline.radius)
          : hullWires(outline.vertices, outline.indices),
      )
    }
  }

  protected free(): void {
    for (const { lines } of this.#boxes) lines.geometry.dispose()
    this.#plain.dispose()
    this.#picked.dispose()
  }
}
