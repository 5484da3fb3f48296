import { useImperativeHandle, useLayoutEffect, type ReactElement, type ReactNode, type Ref } from 'react'
import type { Animator } from '../../core/animator'
import { cells } from '../../core/memory/cells'
import type { Controller as CoreController } from '../../core/time/controller'
import type { ControllerOptions } from '../../core/time/controller-options'
import type { Input } from '../../core/time/input'
import { PINNED } from '../../core/time/playhead'
import type { CanvasStage } from '../binding/canvas-stage'
import { ScopeProvider, useCanvasStage, useClock, useScope } from '../binding/scope'
import { useContent } from '../binding/use-content'
import { useController } from '../binding/use-controller'
import { useLateTime } from '../binding/use-late-time'

/** The props of {@link Controller}. Times are in seconds. */
export interface ControllerProps extends Omit<ControllerOptions, 'clock'> {
  /** Inside a `<BlendSpace>`: where this clip lies. */
  at?: number | readonly [x: number, y: number]
  /** Inside a `<BlendSpace>`: `false` lets this clip keep its own time, as suits an idle. Default true. */
  sync?: boolean
  /** Receives the core controller. */
  ref?: Ref<CoreController>
  /** The tracks that it drives. */
  children?: ReactNode
}

/** What a `<Controller>`'s ref holds. */
export type Controller = CoreController

const timeOf = ({ at }: CoreController): number => cells[at + PINNED]

function animate({ tracks }: CoreController, stage: CanvasStage): void {
  for (let i = 0; i < tracks.length; i++) {
    const animator = tracks[i].animator as Animator
    // A listener may have disposed of it since the loop began.
    if (!animator.disposed) animator.animate(stage.time)
  }
}

/**
 * Says when, how fast and how much the tracks below it play. Give it a new `key` to start it again.
 *
 * @example
 * <Controller weight={0.5} speed={1.2}><AnimationTrack clip="Walk" /></Controller>
 */
export function Controller({ at, sync, ref, children, ...options }: ControllerProps): ReactElement {
  const controller = useController(options)
  const clock = useClock('Controller')
  const { enrol } = useScope()
  const place = useContent({ name: options.name, at, sync })
  useLayoutEffect(() => controller.adopt(clock), [controller, clock])
  useLayoutEffect(() => enrol?.(controller, place), [enrol, controller, place])
  useLateTime(useCanvasStage('Controller'), options.time as Input<number>, controller, timeOf, animate)
  useImperativeHandle(ref, () => controller, [controller])
  return (
    <ScopeProvider controller={controller} enrol={undefined}>
      {children}
    </ScopeProvider>
  )
}
