import { useCallback, useState, type ReactElement } from 'react'
import { useStore } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import { WHOLE } from '../../core/time/moment'
import { store } from '../../react/store'
import type { Character } from '../../three/character/character'
import { useWatched } from '../frames'
import { HitBoxOverlay } from '../overlays/hit-box-overlay'
import { useOverlay } from '../overlays/use-overlay'
import { useInspector } from '../state'
import { Section } from './section'
import { Switch } from './switch'

/** How many of a character's hit boxes are in the world, and a switch that draws those. */
export function HitBoxes({ character }: { character: Character }): ReactElement | null {
  const sets = useStore(
    store,
    useShallow(({ hitBoxes }) => hitBoxes.filter((each) => each.character === character)),
  )
  const shapes = sets.flatMap((set) => set.shapes)
  const enabled = useWatched(() => shapes.reduce(countEnabled, 0))
  const [isDrawn, setDrawn] = useState(false)
  const make = useCallback(() => new HitBoxOverlay(character, sets), [character, sets])
  useOverlay(isDrawn && sets.length > 0 && make, WHOLE, useInspector('bone'))
  if (sets.length === 0) return null
  return (
    <Section title="Hit boxes" note={`${enabled} of ${shapes.length} enabled`} defaultOpen>
      <Switch label="Draw the hit boxes" isOn={isDrawn} onChange={setDrawn} />
    </Section>
  )
}

const countEnabled = (count: number, { handle }: { handle: number }): number =>
  count + Number(!Number.isNaN(handle))
