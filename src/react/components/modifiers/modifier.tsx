import { useLayoutEffect, useRef } from 'react'
import type { Modifier as CoreModifier } from '../../../core/modifiers/modifier'
import { useClock, usePerformer } from '../../binding/scope'
import { useLayerWarning } from './use-built-in'

/** The props of {@link Modifier}. New functions take effect at once, and keep its place and its steps. */
export type ModifierProps<BoneName extends string = string> = Omit<CoreModifier<NoInfer<BoneName>>, 'clock'>

/**
 * Runs a step of your own on the enclosing character's pose, after its clips have been blended.
 *
 * @example
 * <Modifier apply={(pose) => pose.setScale('head', { x: 2, y: 2, z: 2 })} weight={isBig ? 1 : 0} fade={0.3} />
 */
export function Modifier<BoneName extends string = string>(props: ModifierProps<BoneName>): null {
  const host = usePerformer('Modifier')
  const clock = useClock('Modifier')
  const { apply, step, reset, isAtRest, weight, fade, order } = props as CoreModifier
  const modifier = useRef<CoreModifier>({ apply })
  const hasState = (step ?? reset) !== undefined
  useLayerWarning('Modifier')
  useLayoutEffect(() => {
    Object.assign(modifier.current, { apply, step, reset, isAtRest, weight, fade, order })
    host.current?.edit()
  }, [host, apply, step, reset, isAtRest, weight, fade, order])
  useLayoutEffect(
    () => host.use((character) => character.addModifier(Object.assign(modifier.current, { clock }))),
    [host, clock, order, hasState],
  )
  return null
}
