import { useImperativeHandle, useLayoutEffect, useRef, type Ref } from 'react'
import type { Character } from '../../../three/character/character'
import type { Rule, RuleOptions } from '../../../three/constraints/rule'
import { useCharacter, useClock } from '../../binding/scope'
import { sameContent, useContent } from '../../binding/use-content'

/** A rule's options as props. The clock is the enclosing `<Timeline>`'s. */
export type RuleProps<Options, Made> = Omit<Options, 'clock'> & { ref?: Ref<Made> }

/** Lists are compared by content, and all else by identity: a vector that is changed in place is an input. */
const isSame = (a: unknown, b: unknown): boolean => (Array.isArray(a) ? sameContent(a, b) : Object.is(a, b))

/**
 * Keeps a rule on the enclosing character. A change of `shape` makes a new one. Of the `settings`, which are the
 * rule's own properties, only those that change are applied, which leaves alone what was set through the ref.
 */
export function useRule<Options extends RuleOptions, Made extends Rule>(
  component: string,
  Kind: new (character: Character, options: Options) => Made,
  shape: Partial<Options>,
  settings: Partial<Options>,
  ref: Ref<Made> | undefined,
): void {
  const host = useCharacter(component)
  const clock = useClock(component)
  const stableShape = useContent(shape)
  const rule = useRef<Made>(null)
  const applied = useRef(settings)

  useLayoutEffect(() => {
    const before = applied.current
    applied.current = settings
    for (const key in settings) {
      if (rule.current && !isSame(settings[key], before[key])) Reflect.set(rule.current, key, settings[key])
    }
  })
  useLayoutEffect(
    () =>
      host.use((character) => {
        const made = new Kind(character, { ...stableShape, ...applied.current, clock } as Options)
        rule.current = made
        return () => {
          made.dispose()
          rule.current = null
        }
      }),
    [host, Kind, clock, stableShape],
  )
  // eslint-disable-next-line react-hooks/exhaustive-deps -- these are what make a new rule
  useImperativeHandle(ref, () => rule.current!, [host, Kind, clock, stableShape])
}
