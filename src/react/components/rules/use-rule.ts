import { useImperativeHandle, useLayoutEffect, useRef, type Ref } from 'react'
import type { Character } from '../../../three/character/character'
import type { Rule, RuleOptions } from '../../../three/constraints/rule'
import { useClock, usePerformer } from '../../binding/scope'
import { useChanges } from '../../binding/use-changes'
import { useContent } from '../../binding/use-content'

/** A rule's options as props. The clock is the enclosing `<Timeline>`'s. */
export type RuleProps<Options, Made> = Omit<Options, 'clock'> & { ref?: Ref<Made> }

/** Keeps a rule on the enclosing character. The `settings` are its own properties; another `shape` makes a new one. */
export function useRule<Options extends RuleOptions, Made extends Rule>(
  component: string,
  Kind: new (character: Character, options: Options) => Made,
  shape: Partial<Options>,
  settings: Partial<Options>,
  ref: Ref<Made> | undefined,
): void {
  const host = usePerformer(component)
  const clock = useClock(component)
  const stableShape = useContent(shape)
  const rule = useRef<Made>(null)
  const latest = useRef(settings)

  useChanges(settings, (changes) => {
    latest.current = { ...latest.current, ...changes }
    if (rule.current) Object.assign(rule.current, changes)
  })
  useLayoutEffect(
    () =>
      host.use((character) => {
        const made = new Kind(character, { ...stableShape, ...latest.current, clock } as Options)
        rule.current = made
        return () => {
          // Its successor, after Suspense or for a new model, takes over what was set through the ref.
          const keys = Object.keys(latest.current)
          latest.current = Object.fromEntries(
            keys.map((key) => [key, Reflect.get(made, key)]),
          ) as Partial<Options>
          made.dispose()
          rule.current = null
        }
      }),
    [host, Kind, clock, stableShape],
  )
  // eslint-disable-next-line react-hooks/exhaustive-deps -- these are what make a new rule
  useImperativeHandle(ref, () => rule.current!, [host, Kind, clock, stableShape])
}
