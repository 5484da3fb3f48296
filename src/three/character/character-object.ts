import { Group, type Matrix4 } from 'three'
import type { Cruise } from '../../core/director'
import type { Display } from './display'

/** A character's root in the scene. It poses a skipped character whenever three turns out to need it. */
export class CharacterObject extends Group {
  /** @internal */
  display: Display | undefined = undefined
  /** @internal How many children it has while all are posed, childless and share its world matrix; else -1. */
  plainChildren = -1
  /** @internal Set while the autopilot has a character whose rules must first read their targets. */
  lane: { poseLate(cruise: Cruise): void } | undefined = undefined

  override updateMatrixWorld(force?: boolean): void {
    if (this.plainChildren === this.children.length) {
      super.updateWorldMatrix(false, false, force)
      if (!this.lane) return
      this.#recheck(this.matrixWorld)
      // A getter may have read the character, and so woken it.
      if (this.lane) return
    } else this.#recheck()
    this.display?.poseIfShown()
    super.updateMatrixWorld(force)
  }

  override updateWorldMatrix(...args: Parameters<Group['updateWorldMatrix']>): void {
    this.display?.character.placement?.recheck()
    this.display?.poseForWorldMatrices()
    super.updateWorldMatrix(...args)
  }

  #recheck(toWorld?: Matrix4): void {
    const character = this.display?.character
    character?.placement?.recheck(toWorld)
    if (character?.cruise) this.lane?.poseLate(character.cruise)
  }
}
