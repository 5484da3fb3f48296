/** Something to time. It is called with a frame number that never repeats. */
export type Work = (frame: number) => void

/** What a suite found. A target is the least (or with `most`, the greatest) that `value` should be. */
export interface Result {
  name: string
  value: number
  unit: string
  target?: number
  most?: boolean
  /** Its label in the chart, if it is a frame of 1,000 characters that the chart shows. */
  bar?: string
}

const ROUNDS = 7
const WARM_UP_MS = 600
const ROUND_MS = 120
let frame = 0

export const median = (values: number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1]

function millisecondsEach(work: Work, duration: number): number {
  const start = performance.now()
  let calls = 0
  let elapsed = 0
  // Batches grow, so that reading the clock does not weigh on work that takes a microsecond.
  for (let batch = 1; elapsed < duration; batch = Math.ceil(calls / 4)) {
    for (let i = 0; i < batch; i++) work(++frame)
    calls += batch
    elapsed = performance.now() - start
  }
  return elapsed / calls
}

/** The median milliseconds a call. The rivals take turns, so that a busy moment falls on all of them alike. */
export function race<Name extends string>(rivals: Record<Name, Work>): Record<Name, number> {
  const entries = Object.entries<Work>(rivals)
  // What the set-up left behind is nobody's cost.
  globalThis.gc?.()
  for (const [, work] of entries) millisecondsEach(work, WARM_UP_MS)
  const rounds = Array.from({ length: ROUNDS }, () =>
    entries.map(([, work]) => millisecondsEach(work, ROUND_MS)),
  )
  return Object.fromEntries(
    entries.map(([name], i) => [name, median(rounds.map((round) => round[i]))]),
  ) as Record<Name, number>
}

/** As {@link race}, for rivals that wait or that leave something out: each call returns its own milliseconds. */
export async function raceSelfTimed<Name extends string>(
  rivals: Record<Name, () => number | Promise<number>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => number | Promise<number>>(rivals)
  const turn = async (rival: number, duration: number, least: number): Promise<number> => {
    const times: number[] = []
    for (const end = performance.now() + duration; times.length < least || performance.now() < end;)
      times.push(await entries[rival][1]())
    return times.reduce((sum, time) => sum + time) / times.length
  }
  const rounds = entries.map((): number[] => [])
  for (let i = 0; i < entries.length; i++) await turn(i, WARM_UP_MS, 5)
  for (let round = 0; round < ROUNDS; round++)
    for (let i = 0; i < entries.length; i++) rounds[i].push(await turn(i, ROUND_MS, 2))
  return Object.fromEntries(entries.map(([name], i) => [name, median(rounds[i])])) as Record<Name, number>
}
