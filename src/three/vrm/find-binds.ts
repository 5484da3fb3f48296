import type { Slot } from '../../core/blending/slot'
import { Sequence } from '../../core/curves/sequence'
import { remember } from '../../core/remember'
import type { PartOwner } from '../meshes/part'
import { morphRoutes, propertyRoutes } from '../properties/property-routes'
import type { Expression } from './expression'
import { Overlay } from './overlay'

/** One number that an expression moves, and by how much at full weight. */
export interface Bind {
  overlay: Overlay
  offset: number
  gain: number
}

const START = { clipTime: 0, position: 0 }

/** What an expression moves on one character. `overlays` are that character's, and it adds to them. */
export function findBinds(
  { parts }: PartOwner,
  { pose }: Expression,
  overlays: WeakMap<Slot, Overlay>,
): Bind[] {
  const overlayOf = (slot: Slot): Overlay => remember(overlays, slot, () => new Overlay(slot))
  const objectsAt = (at: unknown): object[] =>
    parts.filter(({ node }) => node === at).map(({ object }) => object)
  const full = new Sequence({ times: [0], values: [1] })

  const morphs = pose.morphs
    .flatMap(({ node, morph, weight }) =>
      objectsAt(node).flatMap((object) => morphRoutes(object, morph, full, 'add', weight)),
    )
    .map(({ slot, offset, gain }) => ({ overlay: overlayOf(slot), offset, gain }))
  const materials = (pose.clip?.channels ?? []).flatMap(({ target, property, sequence }) => {
    const posed = new Float64Array(sequence.size)
    sequence.read(START, posed)
    return objectsAt(target)
      .flatMap((object) => propertyRoutes(object, property, sequence))
      .flatMap(({ slot }) =>
        Array.from(slot.ownNumbers(), (own, offset) => ({
          overlay: overlayOf(slot),
          offset,
          gain: posed[offset] - own,
        })),
      )
  })
  return [...morphs, ...materials]
}
