import { completeCore } from '../core/complete'
import { SinewError } from '../core/errors'
import { Culling } from './character/culling'
import { findByUserId } from './character/find-by-user-id'
import { followWeights } from './character/follow-weights'
import { nestParts } from './character/nest-parts'
import { applyNodeFeatures } from './character/node-features'
import { PropFades } from './character/prop-fades'
import { SweepGuard } from './character/sweep-guard'
import { deferredThree, waiting } from './deferred'
import { findGuests, inversesFor } from './meshes/guest'
import { intersectPatches } from './meshes/intersect-patches'
import type { Part } from './meshes/part'
import { tightBox } from './meshes/tight-box'
import { warnOfDisplaced } from './model/displaced'
import { followMaterials } from './properties/follow-materials'
import { ensureFrustumTests, guardBuffers } from './three-versions'

let vrmArrival: Promise<void> | undefined

/** Suspends a component that was given a VRM. `Stage` and `toModel`, which can't wait, bring the code with them. */
function fetchVrmCode(): never {
  throw (vrmArrival ??= import('./model/vrm/adopt-vrm').then(
    ({ adoptVrms }) => adoptVrms(),
    (cause: unknown) => {
      deferredThree.adoptVrm = () => {
        const message = `The code that reads a VRM did not load: ${String(cause)}. Check the connection.`
        throw new SinewError('load-failed', message, { cause })
      }
    },
  ))
}

/** Puts to use all that the core and the characters defer. */
export function completeThree(): void {
  completeCore()
  ensureFrustumTests()
  Object.assign(deferredThree, {
    ...{ applyNodeFeatures, nestParts, inversesFor, findGuests, followMaterials, tightBox, PropFades },
    cullerFor: (parts: readonly Part[]) => new Culling(parts),
    guardFor: (...args: ConstructorParameters<typeof SweepGuard>) => new SweepGuard(...args),
    ...{ followWeights, findByUserId, warnOfDisplaced, guardBuffers },
    adoptVrm: deferredThree.adoptVrm ?? fetchVrmCode,
    intersect: intersectPatches,
  } satisfies Required<typeof deferredThree>)
  for (const task of waiting.splice(0)) task()
}
