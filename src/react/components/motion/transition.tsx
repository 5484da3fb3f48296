import {
  useCallback,
  useImperativeHandle,
  useState,
  type ReactElement,
  type ReactNode,
  type Ref,
} from 'react'
import { SinewError } from '../../../core/errors'
import { Transition as CoreTransition } from '../../../core/motion/transition/transition'
import type { TransitionOptions } from '../../../core/motion/transition/transition-options'
import { ScopeProvider, useCanvasStage, useScope, type Scope } from '../../binding/scope'
import { useChanges } from '../../binding/use-changes'
import { useContent } from '../../binding/use-content'

/** The props of {@link Transition}. Times are in seconds. */
export interface TransitionProps<State extends string = string> extends TransitionOptions<NoInfer<State>> {
  /** Receives the core transition. */
  ref?: Ref<CoreTransition<State>>
  /** Its states: controllers and blend spaces, each with a `name`. */
  children?: ReactNode
}

/** What a `<Transition>`'s ref holds. */
export type Transition<State extends string = string> = CoreTransition<State>

/**
 * Plays one of the named controllers and blend spaces below it, and passes to another whenever `to` changes.
 *
 * @example
 * <Transition to={moving ? 'walk' : 'idle'} duration={0.3}>
 *   <Controller name="idle"><AnimationTrack clip="Idle" /></Controller>
 *   <Controller name="walk"><AnimationTrack clip="Walk" /></Controller>
 * </Transition>
 */
export function Transition<State extends string = string>(props: TransitionProps<State>): ReactElement {
  const { duration, easing, mode, sync, pairs, schedule, next, onChange, ref, children } = props
  useCanvasStage('Transition')
  if (useScope().enrol) {
    const cause = 'A <Transition> is directly inside another, or inside a <BlendSpace>'
    throw new SinewError(
      'unsupported',
      `${cause}. Give all the states to one, or put this in a <Layer> beside it.`,
    )
  }
  const [transition] = useState(() => new CoreTransition<State>())
  const rules = useContent({ duration, easing, mode, sync, pairs, schedule, next })
  const to = props.to === undefined && !schedule ? null : props.to
  const enrol = useCallback<NonNullable<Scope['enrol']>>(
    (member, { name }) => {
      if (name === undefined) {
        const cause = 'Each child of a <Transition> is a state with a name'
        throw new SinewError('invalid-value', `${cause}. Give it one, as in <Controller name="walk">.`)
      }
      transition.add(name as State, member)
      return () => transition.remove(name as State)
    },
    [transition],
  )
  useChanges({ rules }, () => transition.set(rules), {})
  useChanges({ onChange }, (changes) => transition.set(changes), {})
  useChanges({ to }, () => transition.set({ to }), {})
  useImperativeHandle(ref, () => transition, [transition])
  return <ScopeProvider enrol={enrol}>{children}</ScopeProvider>
}
