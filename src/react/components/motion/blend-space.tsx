import {
  useCallback,
  useImperativeHandle,
  useLayoutEffect,
  useState,
  type ReactElement,
  type ReactNode,
  type Ref,
} from 'react'
import { SinewError } from '../../../core/errors'
import { BlendSpace as CoreBlendSpace } from '../../../core/motion/blend-space/blend-space'
import type { BlendSpaceOptions } from '../../../core/motion/blend-space/blend-space-options'
import { ScopeProvider, useCanvasStage, useScope, type Scope } from '../../binding/scope'
import { useChanges } from '../../binding/use-changes'

/** The props of {@link BlendSpace}. */
export interface BlendSpaceProps extends BlendSpaceOptions {
  /** Inside a `<Transition>`: the state that it is. */
  name?: string
  /** Receives the core blend space. */
  ref?: Ref<CoreBlendSpace>
  /** Controllers, each with its `at`. */
  children?: ReactNode
}

/** What a `<BlendSpace>`'s ref holds. */
export type BlendSpace = CoreBlendSpace

/**
 * Mixes the controllers below it by how near each one's `at` lies to `value`, and keeps them in step.
 *
 * @example
 * <BlendSpace value={speed}>
 *   <Controller at={1.1}><AnimationTrack clip="Walk" /></Controller>
 *   <Controller at={3}><AnimationTrack clip="Run" /></Controller>
 * </BlendSpace>
 */
export function BlendSpace(props: BlendSpaceProps): ReactElement {
  const { name, value = 0, fade = 0, weight = 1, speed = 1, ref, children } = props
  useCanvasStage('BlendSpace')
  const [space] = useState(() => new CoreBlendSpace({ value, fade, weight, speed }))
  const enrolAbove = useScope().enrol
  const enrol = useCallback<NonNullable<Scope['enrol']>>(
    (controller, { at, sync }) => {
      if (controller instanceof CoreBlendSpace || at === undefined) {
        const cause = 'Each child of a <BlendSpace> is a <Controller> with a place'
        throw new SinewError('invalid-value', `${cause}. Give it one, as in <Controller at={1}>.`)
      }
      space.add({ controller, at, sync })
      return () => space.remove(controller)
    },
    [space],
  )
  // The first value is set again, to be checked against the children's places.
  useChanges({ value, fade, weight, speed }, (changes) => space.set(changes), { fade, weight, speed })
  useLayoutEffect(() => enrolAbove?.(space, { name }), [enrolAbove, space, name])
  useImperativeHandle(ref, () => space, [space])
  return <ScopeProvider enrol={enrol}>{children}</ScopeProvider>
}
