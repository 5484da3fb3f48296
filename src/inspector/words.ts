/** A count with its noun: "1 bone", "2,000 instances". */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`

/** Whether a name holds what was typed in a search field, in any case. */
export const matching =
  (search: string) =>
  (name: string): boolean =>
    name.toLowerCase().includes(search.trim().toLowerCase())
