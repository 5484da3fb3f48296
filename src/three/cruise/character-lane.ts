import type { Cruise } from '../../core/director'
import type { PackedClip } from '../../core/posing/packed-clip'
import { mixSamples } from '../../core/posing/poser'
import type { Workspace } from '../../core/posing/workspace'
import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { WEIGHT } from '../../kernel/layout'
import type { Character } from '../character/character'
import type { Display } from '../character/display'
import {
  BONES,
  CHILDREN,
  describeCharacter,
  HAS_RULES,
  LAYERS,
  MOST_SAMPLES,
  PALETTES,
  ROW,
  SAMPLE,
  SAMPLES,
  WANTED,
} from './character-row'
import { Lane } from './lane'

/** Skinned characters that loop a few clips at fixed weights. */
export class CharacterLane extends Lane<Character> {
  readonly #displays: Display[] = []
  readonly #workspaces: Workspace[] = []
  /** A column for each of a character's samples. */
  readonly #clips = Array.from({ length: MOST_SAMPLES }, (): PackedClip[] => [])
  readonly #samples = this.#clips.map(() => ({
    clip: undefined as never as PackedClip,
    at: { clipTime: 0.5, position: 0.5, influence: 0.5 },
  }))
  readonly #bones = { address: 0, count: 0 }

  constructor() {
    super(ROW)
    this.columns.push(this.#displays, this.#workspaces, ...this.#clips)
  }

  /** Nobody else writes a palette, so one that is posed for this time can stay. A property can't. */
  override run(now: { time: number }): void {
    if (now.time !== this.time) super.run(now)
  }

  /** Poses a character that has rules, just before it is drawn, so that their inputs are read once a frame. */
  poseLate({ seat }: Cruise): void {
    const display = this.#displays[seat]
    if (!display.stale || display.sight.offScreen || !display.isShown) return
    this.#pose(seat)
    display.stale = false
    display.version++
  }

  protected fill(character: Character, at: number): boolean {
    const { display, controllers, layers } = character
    if (!controllers.every((controller) => this.writeLaw(controller, at, at + SAMPLES))) return false
    const samples = describeCharacter(character, this.rows, at)
    if (!samples) return false
    samples.forEach(({ track: { controller } }, i) => {
      this.rows[at + SAMPLES + i * SAMPLE] = controller.influence
      this.writeLaw(controller, at, at + SAMPLES + i * SAMPLE + 1)
    })
    this.#clips.forEach((column, i) => column.push(samples[i]?.clip))
    this.#displays.push(display)
    this.#workspaces.push(character.workspace)
    for (const layer of layers) (layer.cruisers ??= new Set()).add(character)
    display.cruising = true
    if (this.rows[at + HAS_RULES]) display.object.lane = this
    return true
  }

  protected check(seat: number): boolean {
    const display = this.#displays[seat]
    const at = seat * this.stride
    display.sight.endFrame(display)
    const shows = display.isShown && !display.sight.offScreen
    const wanted = shows && this.rows[at + HAS_RULES] === 0
    display.stale = !wanted
    if (wanted) display.version++
    display.object.plainChildren = shows ? this.rows[at + CHILDREN] | 0 : -1
    this.rows[at + WANTED] = wanted ? 1 : 0
    return true
  }

  protected advance(seat: number): void {
    if (this.rows[seat * this.stride + WANTED] === 1) this.#pose(seat)
  }

  protected restore(seat: number): void {
    const character = this.members[seat]
    const { display } = character
    for (const layer of character.layers) layer.cruisers?.delete(character)
    display.cruising = false
    display.object.plainChildren = -1
    display.object.lane = undefined
    character.invalidate()
  }

  #pose(seat: number): void {
    const { rows } = this
    const at = seat * this.stride
    const workspace = this.#workspaces[seat]
    this.#blend(seat, workspace)
    this.#bones.address = rows[at + BONES] | 0
    this.#bones.count = rows[at + BONES + 1] | 0
    if (rows[at + HAS_RULES]) this.members[seat].constrain(this.#bones)
    else workspace.place(this.#bones)
    workspace.owner = undefined
    for (let left = rows[at + PALETTES] | 0, p = at + PALETTES + 1; left > 0; left--, p += 3) {
      kernel.palette(rows[p] | 0, rows[p + 1] | 0, rows[p + 2] | 0, 4)
    }
  }

  /** The same steps as `Poser.blend`. */
  #blend(seat: number, workspace: Workspace): void {
    const { rows } = this
    const { pose, spare } = workspace
    const at = seat * this.stride
    let below = workspace.rest
    let next = 0
    for (let left = rows[at + LAYERS] | 0, layer = at + LAYERS + 1; left > 0; left--, layer += 3) {
      const count = rows[layer] | 0
      for (let i = 0; i < count; i++, next++) {
        const sample = this.#samples[i]
        sample.clip = this.#clips[next][seat]
        sample.at.influence = rows[at + SAMPLES + next * SAMPLE]
        this.readLaw(at + SAMPLES + next * SAMPLE + 1, sample.at)
      }
      const mask = rows[layer + 2] | 0
      const whole = rows[layer + 1] >= 1 && mask === 0
      mixSamples(workspace, this.#samples, count, below, whole ? pose : spare, true)
      heap.f32[WEIGHT] = Math.min(1, rows[layer + 1])
      if (!whole) kernel.blend(below, spare, pose, workspace.groups, mask || workspace.everyBone)
      below = pose
    }
  }
}
