import type { crowdNodes } from './nodes'

/** Holds the WebGPU code once it has arrived. It is a chunk of its own, which a WebGL page never fetches. */
export const nodeSupport: { crowdNodes?: typeof crowdNodes } = {}
let loading: Promise<void> | undefined

export function loadNodeSupport(): Promise<void> {
  return (loading ??= import('./nodes').then(
    (module) => void (nodeSupport.crowdNodes = module.crowdNodes),
    (error: unknown) => {
      loading = undefined
      throw error
    },
  ))
}
