import { useLayoutEffect, useRef } from 'react'
import { sameContent } from './use-content'

/** Lists are compared by content, and all else by identity: a vector that is changed in place is an input. */
const isSame = (a: unknown, b: unknown): boolean => (Array.isArray(a) ? sameContent(a, b) : Object.is(a, b))

/**
 * Hands `apply` the props that have changed, and no others, so that neither a render nor Suspense undoes what
 * was set through a ref. `made` holds those that the object was made with.
 */
export function useChanges<Props extends object>(
  props: Props,
  apply: (changes: Partial<Props>, before: Partial<Props>) => void,
  made: Partial<Props> = props,
): void {
  const applied = useRef(made)
  useLayoutEffect(() => {
    const before = applied.current
    const changes: Partial<Props> = {}
    applied.current = props
    for (const key in { ...before, ...props }) if (!isSame(props[key], before[key])) changes[key] = props[key]
    if (Object.keys(changes).length > 0) apply(changes, before)
  })
}
