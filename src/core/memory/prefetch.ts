/** Something that one pass visits a thousand of. */
export interface Prefetched {
  /** Reads a field of each object that the pass will need, and returns any number that depends on them. */
  prefetch(): number
}

/** Few enough that what is fetched for them is still in the cache when their turns come. */
const AHEAD = 32
/** Keeps the reads from being optimised away. */
const sink = /* @__PURE__ */ new Int32Array(1)

/**
 * Call it as a pass comes to each item. Now and then it reads those ahead: in a loop as short as this, the processor
 * waits for many scattered objects at once, and not for each in turn.
 */
export function prefetch(items: readonly Prefetched[], index: number): void {
  if (index % AHEAD !== 0) return
  let sum = 0
  for (let i = index; i < index + AHEAD && i < items.length; i++) sum |= items[i].prefetch()
  sink[0] = sum
}
