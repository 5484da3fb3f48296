import { BufferAttribute, type BufferGeometry } from 'three'

/** The attributes that have to outlast the disposal that is under way. */
export let kept: readonly object[] = []

/**
 * Disposes of a geometry and the attributes named in `own`, but not of the rest, which another still uses. Those are
 * swapped for empty ones rather than removed, because WebGPURenderer near 0.180 throws if one that it drew with is missing.
 */
export function disposeSharedGeometry(geometry: BufferGeometry, own: readonly string[] = []): void {
  const shared = Object.entries(geometry.attributes).filter(([name]) => !own.includes(name))
  for (const [name] of shared) geometry.setAttribute(name, new BufferAttribute(new Float32Array(), 1))
  kept = shared.map(([, attribute]) => attribute)
  geometry.setIndex(null).dispose()
  kept = []
}
