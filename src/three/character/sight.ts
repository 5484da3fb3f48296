import { Sphere, type Frustum } from 'three'
import { heap } from '../../kernel/heap'
import { MARGIN } from '../../kernel/layout'
import type { Part } from '../meshes/part'
import type { Display } from './display'
import { looseRadius, type LooseRadius } from './loose-radius'

const sphere = /* @__PURE__ */ new Sphere()

/**
 * Learns from the renderers' own frustum tests whether a character is off screen. Every camera and every
 * shadow map makes those tests, so none has to be declared.
 */
export class Sight {
  /** Whether every frustum turned it down in the last frame that was drawn. */
  offScreen = false
  tested = false
  seen = false
  /** Forgotten when tracks or parts change. */
  loose: LooseRadius | undefined = undefined

  /** Sums up the frame that was last drawn. */
  endFrame({ parts }: Display): void {
    if (!this.tested && !this.seen) return
    this.offScreen = !this.seen && parts.every(isCulled)
    this.tested = this.seen = false
  }

  /** Whether a part might be in the frustum, judged without posing. */
  mightShow(part: Part, frustum: Frustum): boolean {
    const { character, parts, object } = part.display
    const { constraints, controllers, layers } = character
    for (let i = 0; i < constraints.length; i++) if (!constraints[i].turnsOnly) return true
    // Weights above 1 are divided out of a mix, but not out of an additive layer.
    for (let i = 0; i < controllers.length && layers.length > 0; i++)
      if (controllers[i].influence > 1) return true
    this.loose ??= looseRadius(character.poser, parts.map(toBounded))
    part.measureMorphs()
    sphere.center.set(0, 0, 0)
    sphere.radius = this.loose.radius + this.loose.perMorph * heap.f32[MARGIN]
    return !(sphere.radius < Infinity) || frustum.intersectsSphere(sphere.applyMatrix4(object.matrixWorld))
  }
}

/** Lights, cameras and a mesh with things on it matter wherever they are. */
const isCulled = ({ object, node }: Part): boolean =>
  'isMesh' in object && object.frustumCulled && object.children.length === 0 && node >= 0

const toBounded = ({ extents, palette, node }: Part): Parameters<typeof looseRadius>[1][number] => ({
  extents,
  node,
  skin: palette?.skin,
})
