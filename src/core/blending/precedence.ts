import type { Track } from '../track'

/** Whether `a` leads `b` in a mix. It never depends on which was added first. */
export function isHeavier(a: Track, b: Track): boolean {
  if (a.controller.influence !== b.controller.influence)
    return a.controller.influence > b.controller.influence
  return a.rank !== b.rank ? a.rank > b.rank : a.controller.clipTime > b.controller.clipTime
}

/** Whether `a` is applied before `b` where order matters. */
function isEarlier({ controller: a }: Track, { controller: b }: Track): boolean {
  return a.order !== b.order ? a.order < b.order : a.serial < b.serial
}

/** Sorts a run of a short list that is nearly sorted already, without allocating. */
export function sortRun<T extends { track: Track }>(
  list: T[],
  start: number,
  end: number,
  byOrder: boolean,
): void {
  for (let i = start + 1; i < end; i++) {
    const item = list[i]
    let j = i
    for (; j > start; j--) {
      const other = list[j - 1]
      if (!(byOrder ? isEarlier(item.track, other.track) : isHeavier(item.track, other.track))) break
      list[j] = other
    }
    if (j !== i) list[j] = item
  }
}
