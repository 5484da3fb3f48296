import { setLogger } from 'react-three-sinew/three'

const lists = new Set<string[]>()

/** Adds the library's warnings to a list, until the returned function is called. Several may listen at once. */
export function collectWarnings(list: string[]): () => void {
  lists.add(list)
  setLogger((warning) => lists.forEach((each) => each.push(warning)))
  return () => {
    lists.delete(list)
    if (lists.size === 0) setLogger()
  }
}
