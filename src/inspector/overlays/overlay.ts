import { Group, Matrix4, type Object3D } from 'three'
import { WHOLE } from '../../core/time/moment'
import type { Character } from '../../three/character/character'
import { crowdOf, isThere, solve, type Subject } from '../subject'

/** After anything that an app is likely to order. */
const LAST = 1e6
/** The settings of a material that nothing hides or tints. */
export const ON_TOP = {
  depthTest: false,
  depthWrite: false,
  transparent: true,
  toneMapped: false,
  fog: false,
}
/** The colour of what belongs to the selected bone. */
export const PICKED = '#ffb020'

/**
 * Something drawn over a character. It lives at the top of the scene rather than under the character, where
 * the app's own traversals, bounds and `vertexPositions()` would come across it.
 */
export abstract class Overlay extends Group implements Subject {
  readonly character: Character
  instance = WHOLE
  /** Model space. A crowd's skeleton stands at each instance in turn, so there this is a copy. */
  protected readonly space: Pick<Object3D, 'matrixWorld'>

  constructor(character: Character) {
    super()
    this.character = character
    this.space = crowdOf(character) ? { matrixWorld: new Matrix4() } : character.object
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
    this.visible = isThere(this) && this.character.renderer.isShown
    if (this.visible) this.follow()
  }

  /** Leaves the pose in the workspace, and brings `space` up to date. */
  protected solve(): void {
    solve(this)
    this.space.matrixWorld.copy(this.character.object.matrixWorld)
  }

  /** Adds an object that is drawn in `host`'s space, and that rays pass through. */
  protected draw<T extends Object3D>(object: T, host: Pick<Object3D, 'matrixWorld'>, order: number): T {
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
