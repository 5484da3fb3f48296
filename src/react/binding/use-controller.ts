import { useState } from 'react'
import { Controller } from '../../core/time/controller'
import type { ControllerOptions } from '../../core/time/controller-options'
import { useChanges } from './use-changes'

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
  onInstanceEvent: undefined,
}

/** A controller that lives as long as the component, through Suspense and StrictMode, so its clock does too. */
export function useController(options: Options): Controller {
  const [controller] = useState(() => new Controller(options))
  useChanges(options, (changed, before) => {
    const keys = Object.keys(changed) as (keyof Options)[]
    const changes: Options = Object.fromEntries(keys.map((key) => [key, options[key] ?? DEFAULTS[key]]))
    const activeFrom = changes.active?.[0] ?? -Infinity
    if (activeFrom > -Infinity && activeFrom !== before.active?.[0])
      changes.start = options.start ?? activeFrom
    controller.set(changes)
  })
  return controller
}
