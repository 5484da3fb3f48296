import type { PoseStep } from '../../../core/modifiers/modifier'
import type { AuthoredController, Home } from './authored-controller'

/**
 * A character poses itself again only when its playheads or modifiers have changed. This modifier moves
 * nothing; it reports the authored controllers, which can change while the clip stands still.
 */
export class ControllerWatch implements PoseStep {
  readonly space = 'local'
  readonly order = 0
  readonly #controllers: AuthoredController[]
  readonly #home: Home
  /** Each controller's position, influence and what of it still follows the clip. */
  readonly #seen: Float64Array

  constructor(controllers: AuthoredController[], home: Home) {
    this.#controllers = controllers
    this.#home = home
    this.#seen = new Float64Array(3 * controllers.length).fill(NaN)
  }

  poll(): boolean {
    const seen = this.#seen
    let changed = false
    for (let i = 0, at = 0; i < this.#controllers.length; i++, at += 3) {
      const controller = this.#controllers[i]
      controller.tick()
      const { position, influence } = controller
      const follows = Number(controller.followsInterval) + 2 * Number(controller.followsPosition)
      changed ||=
        (influence > 0 && position !== seen[at]) || influence !== seen[at + 1] || follows !== seen[at + 2]
      seen[at] = position
      seen[at + 1] = influence
      seen[at + 2] = follows
    }
    return changed
  }

  apply(): void {}

  steadyFor(): number {
    if (!this.#home.player()) return Infinity
    let steady = Infinity
    for (let i = 0; i < this.#controllers.length && steady > 0; i++) {
      steady = Math.min(steady, this.#controllers[i].steadyFor())
    }
    return steady
  }
}
