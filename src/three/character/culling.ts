import { Sphere, type Frustum } from 'three'
import { heap } from '../../kernel/heap'
import { MARGIN } from '../../kernel/layout'
import type { Part } from '../meshes/part'
import { looseRadius, type Bounded, type LooseRadius } from './loose-radius'

const sphere = /* @__PURE__ */ new Sphere()

const toBounded = ({ extents, palette, node }: Part): Bounded => ({ extents, node, skin: palette?.skin })

/** Tests a character that is off screen against a frustum, without posing it. */
export class Culling {
  /** Make a new one when tracks or parts change. */
  readonly #loose: LooseRadius

  constructor(parts: readonly Part[]) {
    this.#loose = looseRadius(parts[0].renderer.character, parts.map(toBounded))
  }

  /** Whether a part might be in the frustum. */
  mightShow(part: Part, frustum: Frustum): boolean {
    const { character, object } = part.renderer
    const { modifiers, tracks, layers } = character
    for (let i = 0; i < modifiers.length; i++) if (!modifiers[i].turnsOnly) return true
    // Weights above 1 are divided out of a mix, but not out of an additive layer.
    for (let i = 0; i < tracks.length && layers.length > 0; i++)
      if (tracks[i].controller.influence > 1) return true
    part.measureMorphs()
    sphere.center.set(0, 0, 0)
    sphere.radius = this.#loose.radius + this.#loose.perMorph * heap.f32[MARGIN]
    return !(sphere.radius < Infinity) || frustum.intersectsSphere(sphere.applyMatrix4(object.matrixWorld))
  }
}
