import type { Color, Euler, Quaternion, Vector3 } from 'three'
import type { Value } from '../../core/blending/value'

type Numbers = Record<string | number, number>

// The common shapes have a class each, so that their fields are read and written by name, with no boxing.

class Vector3Value implements Value {
  readonly size = 3
  readonly kind = 'numbers'
  readonly #vector: Vector3 | Euler

  constructor(vector: Vector3 | Euler) {
    this.#vector = vector
  }

  get(out: Float64Array): void {
    out[0] = this.#vector.x
    out[1] = this.#vector.y
    out[2] = this.#vector.z
  }

  set(value: Float64Array): void {
    this.#vector.set(value[0], value[1], value[2])
  }
}

class ColorValue implements Value {
  readonly size = 3
  readonly kind = 'numbers'
  readonly #color: Color

  constructor(color: Color) {
    this.#color = color
  }

  get(out: Float64Array): void {
    out[0] = this.#color.r
    out[1] = this.#color.g
    out[2] = this.#color.b
  }

  set(value: Float64Array): void {
    this.#color.r = value[0]
    this.#color.g = value[1]
    this.#color.b = value[2]
  }
}

class QuaternionValue implements Value {
  readonly size = 4
  readonly kind = 'rotation'
  readonly #quaternion: Quaternion

  constructor(quaternion: Quaternion) {
    this.#quaternion = quaternion
  }

  get(out: Float64Array): void {
    this.#quaternion.toArray(out)
  }

  set(value: Float64Array): void {
    this.#quaternion.fromArray(value)
  }
}

/** Any other fields of one object: a number, a flag, a vector's parts, an array's items. */
class FieldsValue implements Value {
  readonly size: number
  readonly kind: Value['kind']
  readonly #holder: Numbers
  readonly #keys: readonly (string | number)[]
  readonly #flag: boolean
  readonly #changed: (() => void) | undefined

  constructor(holder: object, keys: readonly (string | number)[], changed?: () => void) {
    this.#holder = holder as Numbers
    this.#keys = keys
    this.#changed = changed
    this.#flag = typeof this.#holder[keys[0]] === 'boolean'
    this.size = keys.length
    this.kind = this.#flag || keys[0] === 'renderOrder' ? 'stepped' : 'numbers'
  }

  get(out: Float64Array): void {
    for (let c = 0; c < this.size; c++) out[c] = this.#holder[this.#keys[c]]
  }

  set(value: Float64Array): void {
    const holder: Record<string | number, number | boolean> = this.#holder
    for (let c = 0; c < this.size; c++) holder[this.#keys[c]] = this.#flag ? value[c] >= 0.5 : value[c]
    this.#changed?.()
  }
}

class ArrayValue implements Value {
  readonly size: number
  readonly kind = 'numbers'
  readonly #list: number[]

  constructor(list: number[]) {
    this.#list = list
    this.size = list.length
  }

  get(out: Float64Array): void {
    for (let c = 0; c < this.size; c++) out[c] = this.#list[c]
  }

  set(value: Float64Array): void {
    for (let c = 0; c < this.size; c++) this.#list[c] = value[c]
  }
}

/** The value at `holder[key]`, if it is of a shape that can be animated. */
export function valueOf(holder: object, key: string): Value | undefined {
  const field = (holder as Record<string, unknown>)[key]
  if (typeof field === 'number' || typeof field === 'boolean') {
    const camera = holder as { updateProjectionMatrix?: () => void }
    return new FieldsValue(holder, [key], camera.updateProjectionMatrix?.bind(camera))
  }
  if (typeof field !== 'object' || field === null) return undefined
  if ('isVector3' in field || 'isEuler' in field) return new Vector3Value(field as Vector3)
  if ('isColor' in field) return new ColorValue(field as Color)
  if ('isQuaternion' in field) return new QuaternionValue(field as Quaternion)
  if ('isVector2' in field) return new FieldsValue(field, ['x', 'y'])
  if ('isVector4' in field) return new FieldsValue(field, ['x', 'y', 'z', 'w'])
  return typeof (field as number[])[0] === 'number' ? new ArrayValue(field as number[]) : undefined
}
