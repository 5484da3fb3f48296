import { SinewError } from '../../errors'
import { checkLimit } from '../../limits'
import type { Controller } from '../../time/controller'
import { isLive, isPerInstance, type Input, type PerInstance } from '../../time/input'
import type { Point } from './blend-layout'
import { toPoint, type BlendPlace } from './blend-place'
import { checkMember } from '../member-group'

/** One clip of a {@link BlendSpace}. */
export interface BlendPoint {
  /** What plays here. */
  controller: Controller
  /** The value at which it plays alone. */
  at: BlendPlace
  /** `false` lets it keep its own time, as suits a long idle among short strides. Default true. */
  sync?: boolean
}

/** What a {@link BlendSpace} is made from. */
export interface BlendSpaceOptions {
  /**
   * Where between the clips to play. Outside them, the nearest place counts. In a crowd it may be an array, with one
   * number for each instance, or two in 2D. Default 0.
   */
  value?: PerInstance<Input<BlendPlace>>
  /** How long each change of `value` takes. Default 0. */
  fade?: number
  /** Scales the weights of all of its clips. Default 1. */
  weight?: Input<number>
  /** Scales the rate of the clips that are in step. Default 1. */
  speed?: Input<number>
}

/** A point as a blend space keeps it. */
export interface CheckedPoint {
  readonly controller: Controller
  readonly point: Point
  readonly isPlanar: boolean
  readonly sync: boolean
}

const MOST_POINTS = 64

const show = ({ point, isPlanar }: CheckedPoint): string =>
  isPlanar ? `[${point.join(', ')}]` : `${point[0]}`

/** Throws unless the point can join the others. */
export function checkPoint(
  { controller, at, sync = true }: BlendPoint,
  others: readonly CheckedPoint[],
): CheckedPoint {
  checkMember("A blend space point's controller", controller)
  checkLimit('The number of clips in a blend space', others.length + 1, MOST_POINTS)
  const point = toPoint('The `at` of a clip in a blend space', at)
  const checked = { controller, point, isPlanar: typeof at !== 'number', sync }
  if (others.some((other) => other.isPlanar !== checked.isPlanar)) {
    const places = `${show(others[0])} and at ${show(checked)}`
    throw new SinewError(
      'invalid-value',
      `A blend space has clips at ${places}. Give all numbers or all pairs.`,
    )
  }
  if (others.some((other) => other.point[0] === point[0] && other.point[1] === point[1])) {
    throw new SinewError(
      'invalid-value',
      `A blend space has two clips at ${show(checked)}. Move one of them.`,
    )
  }
  return checked
}

/** Throws unless the value, or what its ref holds now, is a place among these points. */
export function checkValue(value: PerInstance<Input<BlendPlace>>, points: readonly CheckedPoint[]): void {
  if (isPerInstance(value)) return checkArray(value, points)
  const place = !isLive(value)
    ? value
    : typeof value === 'function'
      ? undefined
      : (value.current ?? undefined)
  if (place === undefined) return
  toPoint("A blend space's value", place)
  if (points.length === 0 || place === 0 || points[0].isPlanar === (typeof place !== 'number')) return
  const cause = `A blend space has clips at places such as ${show(points[0])}, and the value ${JSON.stringify(place)}`
  throw new SinewError('invalid-value', `${cause}. Give ${points[0].isPlanar ? 'a pair' : 'a number'}.`)
}

function checkArray({ length }: Float32Array, [first]: readonly CheckedPoint[]): void {
  const animator = first?.controller.tracks[0]?.animator
  if (animator && !animator.instanceSet && !(first.isPlanar && length === 2))
    throw new SinewError('invalid-value', 'A Float32Array of values is for a crowd. Give one place here.')
}

/** Throws unless an array has a place for each instance. */
export function checkLength({ length }: Float32Array, [first]: readonly CheckedPoint[]): void {
  const count = first?.controller.tracks[0]?.animator.instanceSet?.count ?? 0
  const size = first?.isPlanar ? 2 : 1
  if (length >= count * size) return
  const fix = `Give ${size} for each of the ${count} instances`
  throw new SinewError('invalid-value', `A blend space's "value" has ${length} numbers. ${fix}.`)
}
