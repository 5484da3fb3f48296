import type { Layer } from '../core/blending/layer'
import type { Controller } from '../core/time/controller'
import type { Fader } from '../core/time/fader'

/** What has a weight that the panel can override. */
export type Weighted = Controller | Layer

/** By the fader, which a layer hands on when it gets another mask. */
export type Overrides = ReadonlyMap<Fader, Weighted>

/** With no weight, gives back the app's. */
export function override(weighted: Weighted, weight: number | undefined): void {
  if ('override' in weighted) return weighted.override(weight)
  const { fader, dependents } = weighted
  fader.clock.edit()
  fader.override = weight
  for (const animator of dependents) animator.isEdited = true
}

/** Gives back the app's weights, and returns the overrides that are left: none. */
export function resetAll(overrides: Overrides): Overrides {
  for (const weighted of overrides.values()) override(weighted, undefined)
  return new Map()
}
