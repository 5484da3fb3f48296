import { useImperativeHandle, useLayoutEffect, useRef, type Ref, type RefObject } from 'react'
import { completeThree } from '../../../three/complete'
import { warn } from '../../../core/logger'
import type { Character } from '../../../three/character/character'
import type { BuiltInModifier, BuiltInOptions } from '../../../three/modifiers/built-in-modifier'
import { useClock, usePerformer, useScope } from '../../binding/scope'
import { useChanges } from '../../binding/use-changes'
import { useContent } from '../../binding/use-content'

// It names bones, which may be by their parts in a humanoid.
completeThree()

/** A built-in modifier's options as props. The clock is the enclosing `<Timeline>`'s. */
export type BuiltInProps<Options, Made> = Omit<Options, 'clock'> & {
  /** Receives the modifier that it makes. */
  ref?: Ref<Made>
}

/** Modifiers run after all layers have been blended, so one that is written inside a layer misleads. */
export function useLayerWarning(component: string, obeysLayer = false): void {
  const isInLayer = useScope().layer !== undefined && !obeysLayer
  useLayoutEffect(() => {
    const cause = `<${component}> is inside a <Layer>, whose weight and mask do not apply to it`
    if (isInLayer) warn(`${cause}. Move it out, and use its own \`weight\`.`)
  }, [component, isInLayer])
}

/** Keeps a built-in modifier on the enclosing character. The `settings` are its own properties; another `shape` makes a new one. */
export function useBuiltIn<Options extends BuiltInOptions, Made extends BuiltInModifier>(
  component: string,
  Kind: new (character: Character, options: Options) => Made,
  shape: Partial<Options>,
  settings: Partial<Options>,
  ref: Ref<Made> | undefined,
): RefObject<Made | null> {
  const host = usePerformer(component)
  const clock = useClock(component)
  useLayerWarning(component, 'layer' in shape)
  const stableShape = useContent(shape)
  const modifier = useRef<Made>(null)
  const latest = useRef(settings)

  useChanges(settings, (changes) => {
    latest.current = { ...latest.current, ...changes }
    if (modifier.current) Object.assign(modifier.current, changes)
  })
  useLayoutEffect(
    () =>
      host.use((character) => {
        const made = new Kind(character, { ...stableShape, ...latest.current, clock } as Options)
        modifier.current = made
        return () => {
          // Its successor, after Suspense or for a new model, takes over what was set through the ref.
          const keys = Object.keys(latest.current)
          latest.current = Object.fromEntries(
            keys.map((key) => [key, Reflect.get(made, key)]),
          ) as Partial<Options>
          made.dispose()
          modifier.current = null
        }
      }),
    [host, Kind, clock, stableShape],
  )
  // eslint-disable-next-line react-hooks/exhaustive-deps -- these are what make a new rule
  useImperativeHandle(ref, () => modifier.current!, [host, Kind, clock, stableShape])
  return modifier
}
