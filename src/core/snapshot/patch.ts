import { isObject } from './shapes'

type Fields = Record<string, unknown>

const own = (fields: Fields, key: string): unknown => (Object.hasOwn(fields, key) ? fields[key] : undefined)

/** Objects and lists of objects are patched field by field, and all else is replaced. */
const hasFields = (value: unknown): value is Fields =>
  isObject(value) || (Array.isArray(value) && isObject(value[0]))

/** What makes `to` of `from`, with `null` for a field that goes; or undefined if they are the same. */
export function difference(from: unknown, to: unknown): unknown {
  if (!hasFields(from) || !hasFields(to))
    return JSON.stringify(from) === JSON.stringify(to) ? undefined : (to ?? null)
  const changes = Object.keys({ ...from, ...to })
    .map((key) => [key, difference(own(from, key), own(to, key))])
    .filter(([, change]) => change !== undefined)
  return changes.length > 0 ? Object.fromEntries(changes) : undefined
}

/** A copy of `from` with a {@link difference} applied. */
export function patched(from: unknown, patch: unknown): unknown {
  if (patch === undefined) return from
  if (!hasFields(from) || !isObject(patch)) return patch
  if (Array.isArray(from)) return from.map((item, i) => patched(item, patch[i]))
  const kept = Object.keys({ ...from, ...patch }).filter((key) => own(patch, key) !== null)
  return Object.fromEntries(kept.map((key) => [key, patched(own(from, key), own(patch, key))]))
}
