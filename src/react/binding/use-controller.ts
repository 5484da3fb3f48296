import { useLayoutEffect, useRef, useState } from 'react'
import { Controller } from '../../core/time/controller'
import type { ControllerOptions } from '../../core/time/controller-options'
import { sameContent } from './use-content'

type Options = Omit<ControllerOptions, 'clock'>

/** What each option goes back to when its prop is taken away. */
const DEFAULTS: Options = {
  name: undefined,
  weight: 1,
  speed: 1,
  loop: true,
  start: undefined,
  offset: 0,
  time: undefined,
  paused: false,
  active: [-Infinity, Infinity],
  fade: 0,
  order: 0,
  onEnd: undefined,
  onEvent: undefined,
}

/**
 * A controller that lives as long as the component, through Suspense and StrictMode, so its clock does too.
 * Only props that change are applied, which leaves alone what was set through its ref.
 */
export function useController(options: Options): Controller {
  const [controller] = useState(() => new Controller(options))
  const applied = useRef(options)
  useLayoutEffect(() => {
    const keys = Object.keys(DEFAULTS) as (keyof Options)[]
    const changed = keys.filter((key) => !sameContent(options[key], applied.current[key]))
    const changes: Options = Object.fromEntries(changed.map((key) => [key, options[key] ?? DEFAULTS[key]]))
    if (
      changes.active &&
      changes.active[0] > -Infinity &&
      changes.active[0] !== applied.current.active?.[0]
    ) {
      changes.start = options.start ?? changes.active[0]
    }
    applied.current = options
    controller.set(changes)
  })
  return controller
}
