import { Group } from 'three'
import type { Display } from './display'

/** A character's root in the scene. It poses a skipped character whenever three turns out to need it. */
export class CharacterObject extends Group {
  /** @internal */
  display: Display | undefined = undefined
  /** @internal How many children it has while all are posed, childless and share its world matrix; else -1. */
  plainChildren = -1

  override updateMatrixWorld(force?: boolean): void {
    if (this.plainChildren === this.children.length) return super.updateWorldMatrix(false, false, force)
    this.display?.character.placement?.recheck()
    this.display?.poseIfShown()
    super.updateMatrixWorld(force)
  }

  override updateWorldMatrix(...args: Parameters<Group['updateWorldMatrix']>): void {
    this.display?.character.placement?.recheck()
    this.display?.poseForWorldMatrices()
    super.updateWorldMatrix(...args)
  }
}
