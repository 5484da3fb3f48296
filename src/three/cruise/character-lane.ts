import type { PackedClip } from '../../core/posing/packed-clip'
import { mixSamples } from '../../core/posing/poser'
import type { Workspace } from '../../core/posing/workspace'
import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { WEIGHT } from '../../kernel/layout'
import type { Character } from '../character/character'
import type { CharacterObject } from '../character/character-object'
import type { Display } from '../character/display'
import type { Aim } from '../constraints/rule'
import { AIM, enter, MOST_AIMS, readTarget, solveAim } from './aims'
import {
  AIM_COUNT,
  AIMS,
  BONES,
  CHILDREN,
  describeCharacter,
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
  /** Set by the root of a character that has aims, when its world matrix has been updated. */
  hasMoved = false
  readonly #displays: Display[] = []
  readonly #roots: CharacterObject[] = []
  /** A column for each of a character's aims. */
  readonly #targets = Array.from({ length: MOST_AIMS }, (): Aim['target'][] => [])
  readonly #solvers = this.#targets.map((): Aim['solver'][] => [])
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
    this.columns.push(
      this.#displays,
      this.#roots,
      this.#workspaces,
      ...this.#clips,
      ...this.#targets,
      ...this.#solvers,
    )
  }

  /** Nobody else writes a palette, so one that is posed for this time can stay. A property can't. */
  override run(now: { time: number }): void {
    if (now.time === this.time) return
    this.hasMoved = false
    super.run(now)
  }

  /**
   * Poses those that have aims, if the scene's matrices have been updated since it last did. The targets are read
   * first, in a loop short enough for the processor to fetch many at once.
   */
  poseAimed(): void {
    if (!this.hasMoved) return
    this.hasMoved = false
    for (let seat = this.members.length - 1; seat >= 0; seat = Math.min(seat, this.members.length) - 1) {
      const character = this.members[seat]
      if (this.rows[seat * this.stride + AIM_COUNT] > 0 && !this.#readTargets(seat)) character.wake()
    }
    for (let seat = 0; seat < this.members.length; seat++) {
      const at = seat * this.stride
      if (this.rows[at + AIM_COUNT] === 0 || this.rows[at + WANTED] === 0) continue
      this.#pose(seat)
      this.rows[at + WANTED] = 0
    }
  }

  protected fill(character: Character, at: number): boolean {
    const { display, controllers, layers } = character
    if (!controllers.every((controller) => this.writeLaw(controller, at, at + SAMPLES))) return false
    const { samples, aims } = describeCharacter(character, this.rows, at) ?? {}
    if (!samples || !aims) return false
    samples.forEach(({ track: { controller } }, i) => {
      this.rows[at + SAMPLES + i * SAMPLE] = controller.influence
      this.writeLaw(controller, at, at + SAMPLES + i * SAMPLE + 1)
    })
    this.#clips.forEach((column, i) => column.push(samples[i]?.clip))
    this.#targets.forEach((column, i) => column.push(aims[i]?.target))
    this.#solvers.forEach((column, i) => column.push(aims[i]?.solver))
    this.#displays.push(display)
    this.#roots.push(display.object)
    this.#workspaces.push(character.workspace)
    for (const layer of layers) (layer.cruisers ??= new Set()).add(character)
    display.cruising = true
    this.rows[at + WANTED] = 0
    if (aims.length > 0) display.object.lane = this
    return true
  }

  protected check(seat: number): boolean {
    const display = this.#displays[seat]
    const at = seat * this.stride
    display.sight.endFrame(display)
    const shows = display.isShown && !display.sight.offScreen
    const wanted = shows && this.rows[at + AIM_COUNT] === 0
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

  /** Marks the character as waiting if it shows and anything has moved. False if it has to be woken. */
  #readTargets(seat: number): boolean {
    const { rows } = this
    const at = seat * this.stride
    const root = this.#roots[seat]
    const display = this.#displays[seat]
    if (!enter(root)) return false
    for (let i = 0; i < rows[at + AIM_COUNT]; i++) {
      const moved = readTarget(this.#targets[i][seat], root, rows, at + AIMS + i * AIM)
      // A getter may have read any character, and so changed the seats.
      if (moved === undefined || this.#roots[seat] !== root) return false
      if (moved) display.stale = true
    }
    if (!display.stale || display.sight.offScreen || !display.isShown) return true
    display.stale = false
    display.version++
    rows[at + WANTED] = 1
    return true
  }

  #pose(seat: number): void {
    const { rows } = this
    const at = seat * this.stride
    const workspace = this.#workspaces[seat]
    this.#blend(seat, workspace)
    this.#bones.address = rows[at + BONES] | 0
    this.#bones.count = rows[at + BONES + 1] | 0
    workspace.place(this.#bones)
    for (let i = 0; i < rows[at + AIM_COUNT]; i++)
      solveAim(this.#solvers[i][seat], workspace, rows, at + AIMS + i * AIM)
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
