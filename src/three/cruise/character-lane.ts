import { isHeavier } from '../../core/blending/precedence'
import type { PackedClip } from '../../core/posing/packed-clip'
import { mixSamples } from '../../core/posing/poser'
import type { Workspace } from '../../core/posing/workspace'
import { kernel } from '../../kernel/kernel'
import type { Character } from '../character/character'
import type { Display } from '../character/display'
import { jointTable } from '../meshes/palette'
import { Lane, LAW, WINDOW } from './lane'

const MOST_SAMPLES = 4
const MOST_PALETTES = 3
// A row: the window; whether it is to be posed, its root's `plainChildren`, the table of bones (2), and how many samples and palettes it
// has; each palette's table of joints (2) and address; then each sample's weight and law.
const WANTED = WINDOW
const CHILDREN = WANTED + 1
const BONES = CHILDREN + 1
const SAMPLE_COUNT = BONES + 2
const PALETTE_COUNT = SAMPLE_COUNT + 1
const PALETTES = PALETTE_COUNT + 1
const SAMPLES = PALETTES + MOST_PALETTES * 3
const SAMPLE = 1 + LAW

/** Skinned characters that loop a few clips at fixed weights. */
export class CharacterLane extends Lane<Character> {
  readonly #displays: Display[] = []
  readonly #workspaces: Workspace[] = []
  /** A column for each place in a blend. */
  readonly #clips = Array.from({ length: MOST_SAMPLES }, (): PackedClip[] => [])
  readonly #samples = this.#clips.map(() => ({
    clip: undefined as never as PackedClip,
    at: { clipTime: 0.5, position: 0.5, influence: 0.5 },
  }))
  readonly #bones = { address: 0, count: 0 }

  constructor() {
    super(SAMPLES + MOST_SAMPLES * SAMPLE)
    this.columns.push(this.#displays, this.#workspaces, ...this.#clips)
  }

  /** Nobody else writes a palette, so one that is posed for this time can stay. A property can't. */
  override run(now: { time: number }): void {
    if (now.time !== this.time) super.run(now)
  }

  protected fill(
    { display, poser, workspace, slots, constraints, controllers, mover }: Character,
    at: number,
  ): boolean {
    if (
      slots.length + constraints.length > 0 ||
      mover ||
      poser.smoother ||
      poser.plans.length !== 1 ||
      display.palettes.length > MOST_PALETTES
    )
      return false
    const bones = display.plainBones()
    if (!bones || !controllers.every((controller) => this.writeLaw(controller, at, at + SAMPLES)))
      return false
    const samples = poser.plans[0].samples.filter((sample) => sample.at.influence > 0)
    samples.sort((a, b) => (isHeavier(a.track, b.track) ? -1 : 1))
    // Two samples of one clip and weight would change places as time passes.
    const tied = samples.some(
      ({ track, at }, i) =>
        track.rank === samples[i + 1]?.track.rank && at.influence === samples[i + 1].at.influence,
    )
    const moves = samples.some(({ clip, track }) => clip.moves && track.controller.rate !== 0)
    if (tied || !moves || samples.length > MOST_SAMPLES || samples.some(({ track }) => track.runsOn))
      return false

    const palettes = display.palettes.flatMap(({ skin, address }) => [
      ...Object.values(jointTable(workspace, skin)),
      address,
    ])
    this.rows.set(
      [bones.address, bones.count, samples.length, display.palettes.length, ...palettes],
      at + BONES,
    )
    samples.forEach(({ track }, i) => {
      this.rows[at + SAMPLES + i * SAMPLE] = track.controller.influence
      this.writeLaw(track.controller, at, at + SAMPLES + i * SAMPLE + 1)
    })
    this.#clips.forEach((column, i) => column.push(samples[i]?.clip))
    const { children } = display.object
    const plain = children.every(
      (child) => child.matrixWorld === display.object.matrixWorld && child.children.length === 0,
    )
    this.rows[at + CHILDREN] = plain ? children.length : -1
    display.cruising = true
    this.#displays.push(display)
    this.#workspaces.push(workspace)
    return true
  }

  protected check(seat: number): boolean {
    const display = this.#displays[seat]
    display.sight.endFrame(display)
    const wanted = display.isShown && !display.sight.offScreen
    display.stale = !wanted
    if (wanted) display.version++
    display.object.plainChildren = wanted ? this.rows[seat * this.stride + CHILDREN] | 0 : -1
    this.rows[seat * this.stride + WANTED] = wanted ? 1 : 0
    return true
  }

  protected advance(seat: number): void {
    const { rows } = this
    const at = seat * this.stride
    if (rows[at + WANTED] === 0) return
    const workspace = this.#workspaces[seat]
    const count = rows[at + SAMPLE_COUNT] | 0
    for (let i = 0; i < count; i++) {
      const sample = this.#samples[i]
      sample.clip = this.#clips[i][seat]
      sample.at.influence = rows[at + SAMPLES + i * SAMPLE]
      this.readLaw(at + SAMPLES + i * SAMPLE + 1, sample.at)
    }
    mixSamples(workspace, this.#samples, count, workspace.rest, workspace.pose, true)
    this.#bones.address = rows[at + BONES] | 0
    this.#bones.count = rows[at + BONES + 1] | 0
    workspace.place(this.#bones)
    workspace.owner = undefined
    for (let left = rows[at + PALETTE_COUNT] | 0, p = at + PALETTES; left > 0; left--, p += 3) {
      kernel.palette(rows[p] | 0, rows[p + 1] | 0, rows[p + 2] | 0, 4)
    }
  }

  protected restore(seat: number): void {
    this.#displays[seat].cruising = false
    this.#displays[seat].object.plainChildren = -1
    this.members[seat].invalidate()
  }
}
