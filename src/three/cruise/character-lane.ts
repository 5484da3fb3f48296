import type { LayerStack, Opacity } from '../../core/posing/layer-stack'
import type { PackedClip } from '../../core/posing/packed-clip'
import type { Workspace } from '../../core/posing/workspace'
import { kernel } from '../../kernel/kernel'
import type { Character } from '../character/character'
import type { CharacterObject } from '../character/character-object'
import type { Display } from '../character/display'
import type { Aim } from '../constraints/rule'
import { AIM, enter, locate, MOST_AIMS, solveAim, takeIn } from './aims'
import type { BonePlan } from './bone-plan'
import {
  AIM_COUNT,
  AIMS,
  CHILDREN,
  describeCharacter,
  isSimple,
  LAYER,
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
  readonly #bonePlans: BonePlan[] = []
  /** A column for each of a character's samples. */
  readonly #clips = Array.from({ length: MOST_SAMPLES }, (): PackedClip[] => [])
  readonly #samples = this.#clips.map(() => ({
    clip: undefined as never as PackedClip,
    at: { clipTime: 0.5, position: 0.5, influence: 0.5 },
  }))
  readonly #opacity: Opacity = { weight: 0.5, mask: 0, isSharp: true }

  constructor() {
    super(ROW)
    this.columns.push(
      this.#displays,
      this.#roots,
      this.#workspaces,
      this.#bonePlans,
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
   * first, in loops short enough for the processor to fetch many at once.
   */
  poseAimed(): void {
    if (!this.hasMoved) return
    this.hasMoved = false
    for (let aim = 0; aim < MOST_AIMS; aim++) this.#locateTargets(aim)
    for (let seat = this.members.length - 1; seat >= 0; seat--) {
      if (this.rows[seat * this.stride + AIM_COUNT] > 0 && !this.#takeInTargets(seat))
        this.members[seat].wake()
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
    if (!isSimple(character)) return false
    if (!controllers.every((controller) => this.writeLaw(controller, at, at + SAMPLES))) return false
    const description = describeCharacter(character, this.rows, at)
    if (!description) return false
    const { samples, aims, bones } = description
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
    this.#bonePlans.push(bones)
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

  /** Writes where one aim's target is to each row that has that aim. */
  #locateTargets(aim: number): void {
    const { members } = this
    const targets = this.#targets[aim]
    // A getter may read any character, which then leaves its seat to the last one.
    for (let seat = members.length - 1; seat >= 0; seat = Math.min(seat, members.length) - 1) {
      if (targets[seat] === undefined) continue
      const character = members[seat]
      const point = locate(targets[seat], this.#roots[seat])
      if (point && members[seat] === character) point.write(this.rows, seat * this.stride + AIMS + aim * AIM)
      else character.wake()
    }
  }

  /** Marks the character as waiting if it shows and anything has moved. False if it has to be woken. */
  #takeInTargets(seat: number): boolean {
    const { rows } = this
    const at = seat * this.stride
    const display = this.#displays[seat]
    if (!enter(this.#roots[seat])) return false
    for (let i = 0; i < rows[at + AIM_COUNT]; i++) {
      const moved = takeIn(rows, at + AIMS + i * AIM)
      if (moved === undefined) return false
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
    const bones = this.#bonePlans[seat]
    this.#blend(seat, workspace.stack)
    if (rows[at + AIM_COUNT] > 0) {
      this.#aim(seat, workspace, bones)
      kernel.modelMatrices(bones.after.address, bones.after.count)
    } else workspace.place(bones.after)
    workspace.owner = undefined
    for (let left = rows[at + PALETTES] | 0, p = at + PALETTES + 1; left > 0; left--, p += 3) {
      kernel.palette(rows[p] | 0, rows[p + 1] | 0, rows[p + 2] | 0, 4)
    }
  }

  #blend(seat: number, stack: LayerStack): void {
    const { rows } = this
    const at = seat * this.stride
    const opacity = this.#opacity
    let next = 0
    stack.begin()
    for (let left = rows[at + LAYERS] | 0, layer = at + LAYERS + 1; left > 0; left--, layer += LAYER) {
      const count = rows[layer] | 0
      for (let i = 0; i < count; i++, next++) {
        const sample = this.#samples[i]
        sample.clip = this.#clips[next][seat]
        sample.at.influence = rows[at + SAMPLES + next * SAMPLE]
        this.readLaw(at + SAMPLES + next * SAMPLE + 1, sample.at)
      }
      opacity.weight = rows[layer + 1]
      opacity.mask = rows[layer + 2] | 0
      opacity.isSharp = rows[layer + 3] === 1
      stack.mix(this.#samples, count, opacity, true)
    }
    stack.end()
  }

  #aim(seat: number, workspace: Workspace, bones: BonePlan): void {
    const { rows } = this
    const at = seat * this.stride
    const { subtrees } = workspace
    workspace.place(bones.before)
    workspace.subtrees = bones.aimed
    for (let i = 0; i < rows[at + AIM_COUNT]; i++)
      solveAim(this.#solvers[i][seat], workspace, rows, at + AIMS + i * AIM)
    workspace.subtrees = subtrees
  }
}
