import { expect } from 'vitest'

/** The greatest difference between two lists of numbers. NaN if either holds one. */
export const gap = (a, b) =>
  Array.from<number>(a).reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0)

export function expectClose(actual, expected, tolerance = 1e-5) {
  if (actual.length === expected.length && gap(actual, expected) <= tolerance) return
  expect(actual).toHaveLength(expected.length)
  const shown = (list) => Array.from(list).slice(0, 16).join(', ')
  expect(gap(actual, expected), `${shown(actual)} should be ${shown(expected)}`).toBeLessThanOrEqual(
    tolerance,
  )
}

/** Quaternions are the same rotation up to sign. */
export function expectSameTurn(actual, expected, tolerance = 1e-5) {
  const sign = Math.sign(expected.reduce((dot, value, c) => dot + value * actual[c], 0))
  expectClose(
    actual,
    expected.map((value) => sign * value),
    tolerance,
  )
}

/** Expects a SinewError with this code, whose message matches. */
export function expectRefusal(action, code, message = /./) {
  expect(action).toThrow(
    expect.objectContaining({ name: 'SinewError', code, message: expect.stringMatching(message) }),
  )
}

/** A quaternion that turns about 'x', 'y' or 'z'. */
export function turn(axis, degrees) {
  const half = (degrees * Math.PI) / 360
  return [...['x', 'y', 'z'].map((each) => (each === axis ? Math.sin(half) : 0)), Math.cos(half)]
}
