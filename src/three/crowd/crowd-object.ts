import type { Group } from 'three'
import { CharacterObject } from '../character/character-object'

/** A crowd's root in the scene. */
export class CrowdObject extends CharacterObject {
  /** @internal Brings its children up to date with the outfits and props that have come since the last frame. */
  listMeshes: (() => void) | undefined = undefined

  override updateWorldMatrix(...args: Parameters<Group['updateWorldMatrix']>): void {
    // A box that measures it starts from above. What asks from below may be in the middle of a pose.
    if (!args[0]) this.listMeshes?.()
    super.updateWorldMatrix(...args)
  }
}
