import { Feed } from '../../core/blending/feed'
import { BONE_PROPERTIES } from '../../core/clip'
import { forgetTrack, withLinks, type Link, type MaterialTrack, type Owner } from './material-tracks'

/** Whether each still holds what it did. */
export function areIntact(links: readonly Link[]): boolean {
  let at = 0
  while (at < links.length && Reflect.get(links[at].holder, links[at].key) === links[at].held) at++
  return at === links.length
}

/** Moves the tracks whose materials have been replaced. */
export function followMaterials(owner: Owner): void {
  const { materialTracks } = owner
  for (let t = 0; t < materialTracks.length; t++)
    if (!areIntact(materialTracks[t].links)) moveTrack(owner, materialTracks[t])
}

/** Binds again every track that is not for bones alone, since meshes have come or gone. */
export function followParts(owner: Owner): void {
  for (const track of owner.tracks) {
    if (track.clip.channels.every(({ property }) => BONE_PROPERTIES.includes(property))) continue
    const bound = track.binding as MaterialTrack
    moveTrack(owner, bound)
    forgetTrack(owner, track)
    if (bound.links.length > 0) owner.materialTracks = [...owner.materialTracks, bound]
  }
}

function moveTrack(owner: Owner, moved: MaterialTrack): void {
  const { track } = moved
  const references = (moved.references ??= new Map())
  // It may have been refused after it was bound.
  if (!owner.tracks.includes(track)) return forgetTrack(owner, track)
  for (const slot of owner.slots) {
    for (const feed of slot.feeds) if (feed.track === track) references.set(feed.curve, feed.reference)
    slot.remove(track)
  }
  const [{ routes }, links] = withLinks(moved.bindAgain)
  moved.links = links
  for (const route of routes)
    route.slot.add(Object.assign(new Feed(track, route), { reference: references.get(route.curve) }))
  track.hasValues = true
  const slots = [...owner.slots, ...routes.map((route) => route.slot)]
  owner.setSlots(slots.filter(({ feeds }) => feeds.some((feed) => feed.track.animator === owner)))
  owner.restructure()
}
