import { Color, Euler, Quaternion } from 'three'
import { Sequence } from '../../core/curves/sequence'
import type { Interpolation } from '../../core/curves/sequence-options'
import { SinewError } from '../../core/errors'
import type { KeyValue, KeyValues } from './property-types'

/** Keys as JSX gives them. */
export interface InlineKeys {
  /** In seconds, never decreasing. */
  times: ArrayLike<number>
  /** How it passes from one key to the next. Default `'linear'`. */
  interpolation?: Interpolation
  /** One for each value, for `hermite`, `bezier` and `cubic`. */
  inTangents?: KeyValues<KeyValue>
  /** One for each value, for `hermite`, `bezier` and `cubic`. */
  outTangents?: KeyValues<KeyValue>
  /** Makes the keys repeat by themselves this often, running from the last back to the first. */
  duration?: number
}

const COLOR_PROPERTY = /(color|emissive|specular|background)$/i

function toNumbers(value: KeyValue): number[] {
  if (typeof value === 'string') {
    if (/^(#|rgb|hsl)/.test(value) || Object.hasOwn(Color.NAMES, value.toLowerCase()))
      return new Color(value).toArray()
    throw new SinewError(
      'invalid-keys',
      `"${value}" is not a colour. Give a CSS name, or a form such as "#ff8800".`,
    )
  }
  if (typeof value !== 'object' || value === null) return [typeof value === 'boolean' ? Number(value) : value]
  return 'isEuler' in value ? [value.x, value.y, value.z] : [...value]
}

/** Inline keys as a sequence. Bones turn by quaternions only, so for one, `onBone` converts Euler angles. */
export function toSequence(
  property: string,
  values: KeyValues<KeyValue>,
  keys: InlineKeys,
  onBone: boolean,
): Sequence {
  const { times, interpolation, duration } = keys
  const flatten = (list: KeyValues<KeyValue>): number[] => {
    const given = Array.from<KeyValue>(list ?? [])
    const numbers = given.flatMap(toNumbers)
    if (numbers.length === times.length && COLOR_PROPERTY.test(property))
      return numbers.flatMap((hex) => new Color(hex).toArray())
    if (numbers.length === times.length && property === 'scale')
      return numbers.flatMap((factor) => [factor, factor, factor])
    if (numbers.length !== times.length * 3 || property !== 'rotation' || !onBone) return numbers
    return Array.from(times).flatMap((_, i) =>
      new Quaternion()
        .setFromEuler(
          new Euler(numbers[i * 3], numbers[i * 3 + 1], numbers[i * 3 + 2], (given[i] as Euler).order),
        )
        .toArray(),
    )
  }
  return new Sequence({
    times: times ?? [],
    values: flatten(values),
    inTangents: keys.inTangents && flatten(keys.inTangents),
    outTangents: keys.outTangents && flatten(keys.outTangents),
    interpolation,
    duration,
    loop: duration !== undefined,
  })
}
