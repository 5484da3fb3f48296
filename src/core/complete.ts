import { BINARY } from '../kernel/binary.generated'
import { provideBinary } from '../kernel/kernel'
import { deferred } from './deferred'
import { humanoidOf } from './humanoid/humanoid'
import { retargetOnce } from './humanoid/retargeting/retarget-once'
import { addCustomModifier } from './modifiers/custom-modifier'
import { restoreSnapshot } from './snapshot/restore-snapshot'
import { takeSnapshot } from './snapshot/take-snapshot'
import { windows } from './time/window-events'

/** Puts the WebAssembly kernel, humanoid names, retargeting, windows, snapshots and the program's own modifiers to use. */
export function completeCore(): void {
  deferred.humanoidOf = humanoidOf
  deferred.retarget = retargetOnce
  deferred.addModifier = addCustomModifier
  deferred.windows = windows
  deferred.snapshots = { take: takeSnapshot, restore: restoreSnapshot }
  deferred.arrival = undefined
  provideBinary(BINARY)
}
