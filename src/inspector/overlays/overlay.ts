import { Group, type Object3D } from 'three'
import type { Character } from '../../three/character/character'

/** After anything that an app is likely to order. */
const LAST = 1e6

/**
 * Something drawn over a character. It lives at the top of the scene rather than under the character, where
 * the app's own traversals, bounds and `vertexPositions()` would come across it.
 */
export abstract class Overlay extends Group {
  readonly character: Character

  constructor(character: Character) {
    super()
    this.character = character
    this.name = 'Sinew inspector'
  }

  /** Puts it in the scene. Returns what takes it out again and frees it. */
  show(): () => void {
    const { object, director } = this.character
    let scene: Object3D = object
    while (scene.parent) scene = scene.parent
    scene.add(this)
    director.clock.edit()
    return () => {
      this.removeFromParent()
      this.free()
      director.clock.edit()
    }
  }

  /** The renderer calls this before each picture. */
  override updateMatrixWorld(): void {
    this.visible = !this.character.disposed && this.character.renderer.isShown
    if (this.visible) this.follow()
  }

  /** Adds an object that is drawn in `host`'s space, and that rays pass through. */
  protected draw<T extends Object3D>(object: T, host: Object3D, order: number): T {
    object.matrixWorld = host.matrixWorld
    object.matrixAutoUpdate = object.matrixWorldAutoUpdate = object.frustumCulled = false
    object.renderOrder = LAST + order
    object.raycast = () => {}
    this.add(object)
    return object
  }

  /** Picks out one bone, or none with -1. */
  abstract select(bone: number): void
  protected abstract follow(): void
  protected abstract free(): void
}
