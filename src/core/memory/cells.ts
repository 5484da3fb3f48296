/**
 * The numbers of every controller, fade and row, side by side in order of creation. A frame reads them in that
 * order, where fields of objects would be scattered over the heap. Growing replaces the array, so never keep it.
 */
export let cells = /* @__PURE__ */ new Float64Array(1024)

/** Address 0 stands for none. */
let top = 1
/** The addresses of records that are free again, by size. */
const spare = new Map<number, number[]>()
// A controller has no `dispose`, so only the garbage collector knows when its record is free.
const owners = /* @__PURE__ */ new FinalizationRegistry<[at: number, size: number]>(([at, size]) => {
  if (!spare.get(size)?.push(at)) spare.set(size, [at])
})

/** The address of a record of zeros, which lasts as long as its owner. */
export function claimCells(owner: object, size: number): number {
  const at = spare.get(size)?.pop() ?? (top += size) - size
  if (top > cells.length) cells = withRoom(cells, top)
  for (let i = at; i < at + size; i++) cells[i] = 0
  owners.register(owner, [at, size])
  return at
}

/** A list that has yet to be given room. It is shared, since even an empty one takes 200 bytes. */
export const NO_NUMBERS = /* @__PURE__ */ new Float64Array(0)

/** A copy of a list with room for `size` numbers, unless it has that already. */
export function withRoom(list: Float64Array<ArrayBuffer>, size: number): Float64Array<ArrayBuffer> {
  if (list.length >= size) return list
  const longer = new Float64Array(Math.max(size, Math.ceil(list.length * 1.5)))
  longer.set(list)
  return longer
}
