import { BINARY } from '../kernel/binary.generated'
import { provideBinary } from '../kernel/kernel'
import { deferred } from './deferred'
import { humanoidOf } from './humanoid/humanoid'
import { retargetOnce } from './humanoid/retargeting/retarget-once'

/** Puts the WebAssembly kernel, humanoid names and retargeting to use. */
export function completeCore(): void {
  deferred.humanoidOf = humanoidOf
  deferred.retarget = retargetOnce
  deferred.arrival = undefined
  provideBinary(BINARY)
}
