import { checkNumber, SinewError } from '../../errors'
import { warn } from '../../logger'
import { isPerInstance, type Input, type PerInstance } from '../../time/input'
import type { Point } from './blend-layout'

/** A place in a blend space: a number in 1D; a pair or a `Vector2` in 2D. */
export type BlendPlace = number | readonly [x: number, y: number] | { readonly x: number; readonly y: number }

/** Throws unless it is a place with finite numbers. */
export function toPoint(what: string, place: BlendPlace): Point {
  if (typeof place !== 'object' || place === null) return [checkNumber(what, place), 0]
  if ('x' in place) return [checkNumber(what, place.x), checkNumber(what, place.y)]
  if (place.length === 2) return [checkNumber(what, place[0]), checkNumber(what, place[1])]
  throw new SinewError(
    'invalid-value',
    `${what} is a list of ${String(place['length'])}. Give a number, or a pair of them.`,
  )
}

/** The x and y that were last read; NaN where the input was empty or not a number. */
export const place = /* @__PURE__ */ new Float64Array(2)

/** Stands for an empty ref, which deserves no warning. */
const EMPTY = Number.MAX_VALUE

function toPlace(value: BlendPlace | null | undefined): void {
  if (typeof value === 'number') place[0] = value
  else if (!value) place[0] = EMPTY
  else {
    place[0] = 'x' in value ? value.x : value[0]
    place[1] = 'x' in value ? value.y : value[1]
  }
}

/** Reads a blend space's value into `place`. Of an array, `size` numbers belong to each instance. */
export function readPlace(input: PerInstance<Input<BlendPlace>>, instance: number, size: number): void {
  place[1] = 0
  if (isPerInstance(input)) {
    const at = Math.max(0, instance) * size
    if (at + size > input.length) {
      warn("A blend space's array is shorter than its crowd's count. Give a value for each instance.")
      place[0] = EMPTY
    } else for (let c = 0; c < size; c++) place[c] = input[at + c]
  }
  // A number that shares a variable with objects would be boxed.
  else if (typeof input === 'function') toPlace(input())
  else if (typeof input === 'object' && 'current' in input) toPlace(input.current)
  else toPlace(input)
  if (place[0] === EMPTY) return void (place[0] = NaN)
  if (Number.isFinite(place[0] + place[1])) return
  warn('A ref, getter or array gave a blend space a value that is not a number. It keeps its last value.')
  place[0] = NaN
}
