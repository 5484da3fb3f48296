import { DefaultLoadingManager } from 'three'

/** Counts a download with those of three's own loaders, which is where drei's `useProgress` and `<Loader>` look. */
export async function countLoad<T>(url: string, load: () => Promise<T>): Promise<T> {
  DefaultLoadingManager.itemStart(url)
  try {
    return await load()
  } catch (error) {
    DefaultLoadingManager.itemError(url)
    throw error
  } finally {
    DefaultLoadingManager.itemEnd(url)
  }
}
