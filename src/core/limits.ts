import { SinewError } from './errors'

export const MAX_FILE_BYTES = 512 * 1024 * 1024
export const MAX_BONES = 16_384
export const MAX_NESTING = 2_048
export const MAX_INSTANCES = 1_000_000

/** Refuses a size before anything is allocated for it. `what` reads as "<what> is 20000". */
export function checkLimit(what: string, value: number, limit: number): void {
  if (value > limit) {
    throw new SinewError('limit-exceeded', `${what} is ${value}, past the limit of ${limit}. Split it up.`)
  }
}
