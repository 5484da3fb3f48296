import { Group, type Object3D } from 'three'
import type { Character } from '../character/character'
import { traversal, type CharacterObject } from '../character/character-object'
import type { SkinnedRenderer } from '../character/skinned-renderer'
import { loadNodeSupport } from '../instancing/node-support'
import { isWebGLRenderer, type AnyRenderer } from '../instancing/renderers'
import { changesDrawing } from './adopted-part'
import { BatchLevels, type BatchLevel } from './batch-levels'
import { Draws } from './draws'
import { Member } from './member'

/** How a batch is made. */
export interface BatchOptions {
  /** Simpler models that are drawn for distant characters. */
  levels?: readonly BatchLevel[]
}

const drawsItsOwnWay = (object: Object3D): boolean => object instanceof Batch || changesDrawing(object)

/**
 * A group that draws the characters below it together: one call for all the meshes that share a geometry and a
 * material. Each stays a full character.
 *
 * @example
 * const batch = new Batch()
 * scene.add(batch.add(hero.object, villain.object))
 */
export class Batch extends Group {
  readonly #draws = new Draws(() => this.#members.forEach(({ renderer }) => renderer.restructure()))
  readonly #members: Member[] = []
  #levels: BatchLevels
  /** How many members the update that is under way has come by. */
  #seen = 0

  constructor({ levels = [] }: BatchOptions = {}) {
    super()
    this.#levels = new BatchLevels(levels)
  }

  /** See {@link BatchOptions}. Assign another list to change them. */
  get levels(): readonly BatchLevel[] {
    return this.#levels.given
  }

  set levels(levels: readonly BatchLevel[]) {
    this.#levels = new BatchLevels(levels)
    this.#members[0]?.wake()
    this.#dropAll()
  }

  /**
   * Fetches what a WebGPURenderer needs to draw batches. The first draw does that too, so wait for this only if
   * the very first frame matters.
   */
  async prepare(renderer: AnyRenderer): Promise<void> {
    if (isWebGLRenderer(renderer)) return
    await loadNodeSupport()
    this.#draws.useNodes()
  }

  /** Takes the levels too. */
  override copy(source: this, recursive?: boolean): this {
    this.levels = source.levels ?? []
    return super.copy(source, recursive)
  }

  /** Frees its textures and shaders, and leaves its characters as they are. If it is drawn again, it makes new ones. */
  override dispose(): void {
    this.#dropAll()
    this.#draws.dispose()
    this.dispatchEvent({ type: 'dispose' } as never)
  }

  /** Renderers call this before they draw. It is when a batch finds its characters, and reads how they stand. */
  override updateMatrixWorld(force?: boolean): void {
    const draws = this.#draws
    const outer = traversal.batch
    draws.begin()
    this.#seen = 0
    traversal.batch = this
    try {
      super.updateMatrixWorld(force)
    } finally {
      traversal.batch = outer
    }
    const members = this.#members
    for (let i = members.length - 1; members.length > this.#seen && i >= 0; i--)
      if (members[i].seenIn !== draws.update) members[i].leave()
    draws.end()
    if (draws.object.parent !== this && members.length > 0) this.add(draws.object)
  }

  /** @internal A character below it has updated its matrices. */
  visit(root: CharacterObject): void {
    const renderer = root.renderer as SkinnedRenderer | undefined
    if (!renderer) return
    if (!this.holds(root)) return renderer.seat?.visit(root)
    const draws = this.#draws
    let member = renderer.seat as Member | undefined
    if (member?.batch !== this) member = this.#admit(renderer)
    if (member.seenIn !== draws.update) this.#seen++
    draws.origin.stayNear(root)
    member.seenIn = draws.update
    member.update()
  }

  /** @internal */
  holds(root: Object3D): boolean {
    let at = root.parent
    while (at && at !== this && !drawsItsOwnWay(at)) at = at.parent
    return at === this && root.renderOrder === 0
  }

  /** @internal */
  drop({ index, seenIn }: Member): void {
    const last = this.#members.pop()!
    if (last.index !== index) this.#members[(last.index = index)] = last
    if (seenIn === this.#draws.update) this.#seen--
  }

  #admit(renderer: SkinnedRenderer): Member {
    renderer.seat?.leave()
    const member = new Member(
      renderer,
      this,
      this.#draws,
      this.#levels.meshesFor(renderer.character as Character),
    )
    member.index = this.#members.push(member) - 1
    return member
  }

  #dropAll(): void {
    while (this.#members.length > 0) this.#members[0].leave()
  }
}
