import { useRef, type KeyboardEvent, type ReactElement, type ReactNode } from 'react'
import { useEachFrame } from '../frames'
import { override, type Weighted } from '../overrides'
import { useInspector, useSetInspector } from '../state'
import { Icon } from './icon'
import { LiveNumber } from './live-number'

const STEPS = 100
const RESET_KEYS = ['Escape', 'Delete', 'Backspace']

interface WeightRowProps {
  weighted: Weighted
  name: string
  /** Its weight now, which is the override while there is one. */
  read(): number
  /** What stands before the slider. */
  children: ReactNode
}

/** A slider that follows a live weight, and overrides it from when it is moved until it is reset. */
export function WeightRow({ weighted, name, read, children }: WeightRowProps): ReactElement {
  const set = useSetInspector()
  const overrides = useInspector('overrides')
  const { fader } = weighted
  const isOverridden = overrides.has(fader)
  const slider = useRef<HTMLInputElement>(null)
  const readShown = (): number => fader.override ?? read()
  useEachFrame(() => {
    const input = slider.current!
    const weight = Math.round(readShown() * STEPS) / STEPS
    // An additive or summed track may well weigh more than 1.
    if (weight > Number(input.max)) input.max = String(Math.ceil(weight))
    if (input.valueAsNumber !== weight) input.valueAsNumber = weight
  })

  const setWeight = (weight: number | undefined): void => {
    const next = new Map(overrides)
    if (weight === undefined) next.delete(fader)
    else next.set(fader, weighted)
    override(weighted, weight)
    set({ overrides: next })
  }
  const reset = (): void => {
    setWeight(undefined)
    slider.current!.focus()
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isOverridden || !RESET_KEYS.includes(event.key)) return
    event.preventDefault()
    reset()
  }
  return (
    <div className="sinew-slider-row" role="group" aria-label={name} data-overridden={isOverridden}>
      {children}
      <span className="sinew-slider">
        <button type="button" title="Reset" aria-label={`Reset ${name}`} onClick={reset}>
          <Icon name="reset" />
        </button>
        <input
          ref={slider}
          type="range"
          aria-label={`Weight of ${name}`}
          max={1}
          step={1 / STEPS}
          onInput={({ currentTarget }) => setWeight(currentTarget.valueAsNumber)}
          onKeyDown={onKeyDown}
        />
        <LiveNumber label="Weight" read={readShown} />
      </span>
    </div>
  )
}
