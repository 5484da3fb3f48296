import type { Material, Mesh } from 'three'
import type { Binding } from '../../core/animator'
import { Slot, type Route } from '../../core/blending/slot'
import type { Channel } from '../../core/clip'
import { describeChannel } from '../../core/posing/bind-clip'
import { remember } from '../../core/remember'
import { findNode } from '../../core/rig/find-node'
import type { Track } from '../../core/track'
import { unknownName } from '../../core/unknown-name'
import type { Part } from '../meshes/part'
import { matchMorphs } from '../model/morph-names'
import { authoredName } from '../model/read-scene'
import { ownMaterials } from '../properties/private-copies'
import { listAnimatable, propertyRoutes, wholeRoute } from '../properties/property-routes'
import type { Character } from './character'
import type { Feature } from './feature'
import { isTransform } from './routes'

type Look = Pick<Material, 'opacity' | 'transparent'>

const lookOf = ({ opacity, transparent }: Material): Look => ({ opacity, transparent })

/** Fades a worn mesh, which has no node to hold an alpha. */
function alphaSlot({ object }: Part): Slot {
  const materials = ownMaterials(object)
  let authored: Look[] | undefined
  const level = { alpha: 1 }
  return new Slot({
    size: 1,
    kind: 'alpha',
    get: (out) => void (out[0] = level.alpha),
    set(value) {
      // Only while values are written do the materials lack the fade of the whole.
      authored ??= materials.map(lookOf)
      level.alpha = Math.min(Math.max(value[0], 0), 1)
      for (let i = 0; i < materials.length; i++) {
        const transparent = authored[i].transparent || level.alpha < 1
        if (materials[i].transparent !== transparent) materials[i].needsUpdate = true
        materials[i].transparent = transparent
        materials[i].opacity = authored[i].opacity * level.alpha
        materials[i].visible = level.alpha > 0
      }
    },
  })
}

/** Lets tracks name the meshes of one outfit, as they name the model's nodes. The model's own names come first. */
export class WornMeshes implements Feature {
  readonly #character: Character
  readonly #parts: readonly Part[]
  readonly #alphas = new Map<Part, Slot>()

  constructor(character: Character, parts: readonly Part[]) {
    this.#character = character
    this.#parts = parts
  }

  has(target: string | number | undefined): boolean {
    return this.#named(target).length > 0 && this.#character.rig.findBone(target!) < 0
  }

  bind(binding: Binding, { clip }: Track, typed: boolean): void {
    for (const channel of clip.channels) {
      const { target, property } = channel
      if (target === undefined || findNode(target, clip.rig, this.#character.rig) >= 0) continue
      const name = typeof target === 'number' ? clip.rig?.names[target] : target
      const parts = this.#named(name)
      const routes = isTransform(property) ? [] : parts.flatMap((part) => this.#routes(part, channel))
      if (typed && parts.length > 0 && routes.length === 0) {
        const offered = parts
          .flatMap(({ object }) => listAnimatable(object))
          .filter((each) => !isTransform(each))
        throw unknownName('property', property, `The worn mesh "${name}"`, ['alpha', ...offered])
      }
      for (const route of routes) binding.routes.push({ ...route, channel })
      if (routes.length > 0)
        binding.lost = binding.lost.filter((each) => each !== describeChannel(clip, channel))
    }
  }

  /** A mesh of that name; or else, as for a glTF mesh of several primitives, those just below a node of it. */
  #named(name: string | number | undefined): readonly Part[] {
    const answers = (object: Part['source'] | null): boolean =>
      !!name && !!object && (object.name === name || authoredName(object) === name)
    const own = this.#parts.filter(({ source }) => answers(source))
    return own.length > 0 ? own : this.#parts.filter(({ source }) => answers(source.parent))
  }

  #routes(part: Part, channel: Channel): Route[] {
    const { property, sequence } = channel
    if (property === 'alpha')
      return [wholeRoute(remember(this.#alphas, part, () => alphaSlot(part)), sequence, property)] // prettier-ignore
    const named = { ...channel, property: property.replace(/^pose\./, 'morph.') }
    return matchMorphs(named, part.object as Mesh).flatMap((each) =>
      propertyRoutes(part.object, each.property, each.sequence),
    )
  }
}
