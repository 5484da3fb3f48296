import type { instancingNodes } from './nodes'

/** Holds the WebGPU code once it has arrived. It is a chunk of its own, which a WebGL page never fetches. */
export const nodeSupport: { instancingNodes?: typeof instancingNodes } = {}
let loading: Promise<void> | undefined

export function loadNodeSupport(): Promise<void> {
  return (loading ??= import('./nodes').then(
    (module) => void (nodeSupport.instancingNodes = module.instancingNodes),
    (error: unknown) => {
      loading = undefined
      throw error
    },
  ))
}
