import { afterAll, beforeAll, expect } from 'vitest'
import { SinewError } from '../../src/core/errors'
import { setLogger } from '../../src/core/logger'

/** The SinewError that a load ends in, as "code: message". */
export async function failure(loading: Promise<unknown>) {
  const error = await loading.then(
    () => 'no error',
    (thrown: unknown) => thrown,
  )
  expect(error).toBeInstanceOf(SinewError)
  return `${(error as SinewError).code}: ${(error as SinewError).message}`
}

/** For test files that read warnings from `model.warnings`. */
export function silenceWarnings() {
  beforeAll(() => setLogger(() => {}))
  afterAll(() => setLogger())
}

export function expectNumbers(actual: ArrayLike<number>, expected: number[], digits = 5) {
  expect(Array.from(actual)).toEqual(expected.map((value) => expect.closeTo(value, digits)))
}
