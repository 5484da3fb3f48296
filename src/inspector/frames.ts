import { useLayoutEffect, useSyncExternalStore } from 'react'
import { frameWatchers } from '../react/store'

function watchFrames(watcher: () => void): () => void {
  frameWatchers.push(watcher)
  return () => void frameWatchers.splice(frameWatchers.indexOf(watcher), 1)
}

/** Something that changes without telling React. It is read after each frame, and renders only when it differs. */
export const useWatched = <T>(read: () => T): T => useSyncExternalStore(watchFrames, read, read)

/** Calls `write` after each render and each frame, to put live numbers straight into the DOM. */
export function useEachFrame(write: () => void): void {
  useLayoutEffect(() => {
    write()
    return watchFrames(write)
  })
}
