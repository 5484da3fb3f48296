import { useRef } from 'react'

/** Compares lists, plain objects and three's vectors and colours by what they hold, and all else by identity. */
export function sameContent(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || a.constructor !== b.constructor)
    return false
  // Two refs are two inputs, whatever they hold just now.
  if ('current' in a) return false
  if ('toArray' in a && 'equals' in a) return (a as { equals(other: object): boolean }).equals(b)
  if (!Array.isArray(a) && a.constructor !== Object) return false
  const keys = Object.keys(a)
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => sameContent(Reflect.get(a, key), Reflect.get(b, key)))
  )
}

/* eslint-disable react-hooks/refs -- the ref is a cache: either value that it may hold is equally right */
/** The same object from render to render for as long as its content stays the same, as inline props need. */
export function useContent<T>(value: T): T {
  const kept = useRef(value)
  if (!sameContent(kept.current, value)) kept.current = value
  return kept.current
}
/* eslint-enable react-hooks/refs */
