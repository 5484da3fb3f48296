import { useLayoutEffect, useSyncExternalStore } from 'react'
import { watchFrames } from '../react/store'

/** Something that changes without telling React. It is read after each frame, and renders only when it differs. */
export const useWatched = <T>(read: () => T): T => useSyncExternalStore(watchFrames, read, read)

/** Calls `write` after each render and each frame, to put live numbers straight into the DOM. */
export function useEachFrame(write: () => void): void {
  useLayoutEffect(() => {
    write()
    return watchFrames(write)
  })
}
