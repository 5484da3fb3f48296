import { Group } from 'three'
import type { Display } from './display'

/** A character's root in the scene. It poses a skipped character whenever three turns out to need it. */
export class CharacterObject extends Group {
  /** @internal */
  display: Display | undefined = undefined
  /** @internal How many children it has while all are posed, childless and share its world matrix; else -1. */
  plainChildren = -1
  /** @internal Set while the autopilot has a character with aims, which it poses once matrices are up to date. */
  lane: { hasMoved: boolean; poseAimed(): void } | undefined = undefined

  override updateMatrixWorld(force?: boolean): void {
    if (this.lane) this.lane.hasMoved = true
    if (this.plainChildren === this.children.length) return super.updateWorldMatrix(false, false, force)
    if (!this.lane) {
      if (!this.display?.cruising) this.display?.character.placement?.recheck()
      this.display?.poseIfShown()
    }
    super.updateMatrixWorld(force)
  }

  override updateWorldMatrix(...args: Parameters<Group['updateWorldMatrix']>): void {
    this.display?.character.placement?.recheck()
    this.display?.poseForWorldMatrices()
    super.updateWorldMatrix(...args)
  }
}
