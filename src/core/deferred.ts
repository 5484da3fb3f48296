import type { HumanBone } from './humanoid/human-bones'
import type { Hierarchy } from './rig/hierarchy'
import type { RestoreOptions, Snapshot } from './snapshot/format'

/**
 * The parts of the core that an app with only components does not need for its first frame. `completeCore` fills
 * them in: at once in an app that loads models or imports `./core` or `./three`, and otherwise just after a canvas
 * has started.
 */
export const deferred: {
  humanoidOf?: (rig: Hierarchy) => ReadonlyMap<HumanBone, number>
  /** `clipFor` knows its types, which would lead back here by way of the rig. */
  retarget?(clip: object, from: Hierarchy, to: Hierarchy, map?: true | object): object
  addModifier?(skeleton: object, modifier: object): () => void
  windows?: {
    attach(cursor: object): void
    isOpen(controller: object, name: string, instance?: number): boolean
  }
  snapshots?: {
    take(skeleton: object): Snapshot
    restore(skeleton: object, snapshot: Snapshot, options?: RestoreOptions): void
  }
  /** There while a canvas is fetching them. */
  arrival?: Promise<void>
} = {}
