import type { Animator, Binding } from '../../core/animator'
import type { Feed } from '../../core/blending/feed'
import type { Curve } from '../../core/curves/curve'
import type { Track } from '../../core/track'

/** A field that a track's path leads through, and the material or texture that it held then. */
export interface Link {
  holder: object
  key: string
  held: unknown
}

/** A track that reaches into a material. It goes on with whichever material or texture takes that one's place. */
export interface MaterialTrack {
  track: Track
  links: Link[]
  bindAgain: () => Binding
  /** What an additive layer takes each curve's difference from. */
  references?: Map<Curve, Feed['reference']>
}

export type Owner = Animator<never> & { materialTracks: readonly MaterialTrack[] }

/** There while a track is being bound. */
let noted: Link[] | undefined

/** Notes a step of the path that is being bound, if the program may well put something else there. */
export function noteLink(holder: object, key: string): void {
  if (key === 'material' || 'isMaterial' in holder || Array.isArray(holder))
    noted?.push({ holder, key, held: Reflect.get(holder, key) })
}

export function withLinks<Bound>(bind: () => Bound): [Bound, Link[]] {
  const links = (noted = [])
  try {
    return [bind(), links]
  } finally {
    noted = undefined
  }
}

/** Binds a track, and lists it if it reaches into a material. A later material may lack the property, and that is no error. */
export function bindTrack(
  owner: Owner,
  track: Track,
  typed: boolean,
  bind: (typed: boolean) => Binding,
): Binding {
  const [binding, links] = withLinks(() => bind(typed))
  const added = { track, links, bindAgain: () => bind(false) }
  track.binding = added
  if (links.length > 0) owner.materialTracks = [...owner.materialTracks, added]
  return binding
}

export function forgetTrack(owner: Owner, track: Track): void {
  if (owner.materialTracks.length > 0)
    owner.materialTracks = owner.materialTracks.filter((each) => each.track !== track)
}
