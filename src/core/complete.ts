import { BINARY } from '../kernel/binary.generated'
import { provideBinary } from '../kernel/kernel'
import { deferred } from './deferred'
import { humanoidOf } from './humanoid/humanoid'
import { retargetOnce } from './humanoid/retargeting/retarget-once'
import { addCustomModifier } from './modifiers/custom-modifier'

/** Puts the WebAssembly kernel, humanoid names, retargeting and the program's own modifiers to use. */
export function completeCore(): void {
  deferred.humanoidOf = humanoidOf
  deferred.retarget = retargetOnce
  deferred.addModifier = addCustomModifier
  deferred.arrival = undefined
  provideBinary(BINARY)
}
