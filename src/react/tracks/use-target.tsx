import {
  useCallback,
  useEffect,
  useLayoutEffect,
  useReducer,
  useRef,
  useState,
  type ReactElement,
} from 'react'
import { isLive } from '../../core/time/input'

/** An object, or a ref to one. */
export type ObjectTarget = object | { readonly current: object | null }

/** Finds the JSX parent, which may be a material, by being attached to it. */
class Probe {
  parent: object | undefined = undefined
  readonly attach: (parent: object) => () => void

  constructor(onMoved: () => void) {
    this.attach = (parent) => {
      // Fiber makes the parent anew when its `args` change, and renders nothing.
      if (this.parent && this.parent !== parent) onMoved()
      this.parent = parent
      return () => {}
    }
  }
}

/**
 * The object that a track animates: `target`, or else the JSX parent. `find` works in effects, and should be
 * tried again when `version` changes, as `retry` makes it. Render `probe`.
 */
export function useTarget(target: ObjectTarget | undefined): {
  find: () => object | undefined
  version: number
  retry: () => void
  probe: ReactElement
} {
  const [moves, moved] = useReducer((count: number) => count + 1, 0)
  const [probe] = useState(() => new Probe(moved))
  const held = useRef<object | null | undefined>(undefined)
  const ref = isLive<object>(target) && typeof target !== 'function' ? target : undefined
  // A ref to a parent or a later sibling is filled in after this component's layout effects: look again.
  const look = (): void => {
    if (!ref || ref.current === held.current) return
    held.current = ref.current
    moved()
  }
  useLayoutEffect(look)
  useEffect(look)

  return {
    find: useCallback(
      () => (ref ? (ref.current ?? undefined) : (target ?? probe.parent)),
      [ref, target, probe],
    ),
    version: moves,
    retry: moved,
    probe: <primitive object={probe} attach={probe.attach} />,
  }
}
