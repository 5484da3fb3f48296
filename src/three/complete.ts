import { completeCore } from '../core/complete'
import { Culling } from './character/culling'
import { nestParts } from './character/nest-parts'
import { applyNodeFeatures } from './character/node-features'
import { PropFades } from './character/prop-fades'
import { SweepGuard } from './character/sweep-guard'
import { deferredThree, waiting } from './deferred'
import { findGuests, inversesFor } from './meshes/guest'
import { intersectPatches } from './meshes/intersect-patches'
import type { Part } from './meshes/part'
import { tightBox } from './meshes/tight-box'
import { followMaterials } from './properties/follow-materials'
import { ensureFrustumTests } from './three-versions'

/** Puts to use all that the core and the characters defer. */
export function completeThree(): void {
  completeCore()
  ensureFrustumTests()
  Object.assign(deferredThree, {
    ...{ applyNodeFeatures, nestParts, inversesFor, findGuests, followMaterials, tightBox, PropFades },
    cullerFor: (parts: readonly Part[]) => new Culling(parts),
    guardFor: (...args: ConstructorParameters<typeof SweepGuard>) => new SweepGuard(...args),
    intersect: intersectPatches,
  } satisfies Required<typeof deferredThree>)
  for (const task of waiting.splice(0)) task()
}
