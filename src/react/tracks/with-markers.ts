import type { Clip, Marker } from '../../core/clip'

const copies = /* @__PURE__ */ new WeakMap<Clip, Record<string, WeakRef<Clip> | undefined>>()

/** One copy for all the tracks that ask for the same markers, since each copy of a clip is packed anew. */
export function withMarkers(clip: Clip, markers: readonly Marker[]): Clip {
  const known = copies.get(clip) ?? {}
  const key = JSON.stringify(markers)
  const copy = known[key]?.deref() ?? clip.with({ markers })
  known[key] = new WeakRef(copy)
  copies.set(clip, known)
  return copy
}
