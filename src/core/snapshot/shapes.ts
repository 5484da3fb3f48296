import { SinewError } from '../errors'

/** Throws unless a value from outside is of some shape. `path` says where in the snapshot it is. */
export type Shape = (value: unknown, path: string) => void

/** Larger numbers are no times, weights or places, and their products could overflow. */
const LARGEST = 1e15

export function damaged(path: string, value: unknown, wanted: string): SinewError {
  const found = typeof value === 'string' ? `"${value.slice(0, 40)}"` : describe(value)
  const way = 'Give restore what snapshot() returned, or JSON.parse of its JSON.'
  return new SinewError('invalid-snapshot', `${path} is ${found}, and should be ${wanted}. ${way}`)
}

function describe(value: unknown): string {
  if (value === undefined) return 'missing'
  if (Array.isArray(value)) return `a list of ${value.length}`
  return isObject(value) ? 'an object' : String(value).slice(0, 40)
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const shape =
  (wanted: string, fits: (value: unknown) => boolean): Shape =>
  (value, path) => {
    if (!fits(value)) throw damaged(path, value, wanted)
  }

export const between = (least: number, most: number, wanted = `a number from ${least} to ${most}`): Shape =>
  shape(wanted, (value) => typeof value === 'number' && value >= least && value <= most)

export const number = between(-LARGEST, LARGEST, 'a finite number')
export const amount = between(0, LARGEST, 'a finite number of 0 or more')
export const text = shape('a string', (value) => typeof value === 'string')
export const object = shape('an object', isObject)

export const oneOf = (...choices: unknown[]): Shape =>
  shape(`one of ${choices.map(String).join(', ')}`, (value) => choices.includes(value))

export const flag = oneOf(true, false)

export const orNull =
  (inner: Shape): Shape =>
  (value, path) =>
    value === null ? undefined : inner(value, path)

export const list =
  (item: Shape, least: number, most = least): Shape =>
  (value, path) => {
    if (!Array.isArray(value) || value.length < least || value.length > most)
      throw damaged(path, value, `a list of ${least === most ? least : `${least} to ${most}`}`)
    for (let i = 0; i < value.length; i++) item(value[i], `${path}[${i}]`)
  }

/** An object with these fields and no others. */
export const fields =
  (required: Record<string, Shape>, optional: Record<string, Shape> = {}): Shape =>
  (value, path) => {
    if (!isObject(value)) throw damaged(path, value, 'an object')
    for (const [key, check] of Object.entries(required)) check(value[key], `${path}.${key}`)
    for (const [key, field] of Object.entries(value)) {
      if (Object.hasOwn(required, key)) continue
      if (!Object.hasOwn(optional, key))
        throw damaged(`${path}.${key}`, field, 'left out: there is no such field')
      optional[key](field, `${path}.${key}`)
    }
  }
