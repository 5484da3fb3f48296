import { useEffect, useRef, useState, type ReactElement } from 'react'
import { SinewError } from '../../core/errors'
import type { Character } from '../../three/character/character'
import { matching } from '../words'
import { Search } from './search'
import { Section } from './section'

type Weights = Readonly<Record<string, number>>

export interface PosesProps {
  character: Character
  onPoseChange?: (weights: Weights) => void
}

interface Sliders {
  character: Character
  weights: Weights
  /** Why the character refused them. */
  problem?: string
}

const NONE: Weights = {}
/** A list that is longer than this gets a search field. */
const MOST_UNSEARCHED = 8

/** A slider for each pose and morph target. They add to what the app declares, and go when the panel does. */
export function Poses({ character, onPoseChange }: PosesProps): ReactElement | null {
  const [sliders, setSliders] = useState<Sliders>({ character, weights: NONE })
  if (sliders.character !== character) setSliders({ character, weights: NONE })
  const { weights, problem } = sliders
  const [search, setSearch] = useState('')
  const report = useRef(onPoseChange)
  useEffect(() => void (report.current = onPoseChange))

  useEffect(() => {
    if (weights === NONE || character.disposed) return
    const blend = character.blendPoses(weights)
    report.current?.(weights)
    return () => {
      blend.remove()
      report.current?.(NONE)
    }
  }, [character, weights])

  const slide = (name: string, weight: number): void => {
    const moved = Object.entries({ ...weights, [name]: weight }).filter(([, each]) => each !== 0)
    try {
      // A refusal inside the effect would take the app's whole tree down.
      character.blendPoses({ [name]: 0 }).remove()
      setSliders({ character, weights: moved.length ? Object.fromEntries(moved) : NONE })
    } catch (error) {
      if (!(error instanceof SinewError)) throw error
      setSliders({ character, weights, problem: error.message })
    }
  }

  const { poseNames } = character.model
  if (poseNames.length === 0) return null
  const isLong = poseNames.length > MOST_UNSEARCHED
  const found = isLong ? poseNames.filter(matching(search)) : poseNames
  return (
    <Section title="Poses" note={poseNames.length}>
      {isLong && <Search noun="pose" text={search} hasMatch={found.length > 0} onChange={setSearch} />}
      <div className="sinew-scroll">
        {found.map((name) => {
          const weight = Object.hasOwn(weights, name) ? weights[name] : 0
          return (
            <label key={name} className="sinew-slider-row">
              <span className="sinew-label">{name}</span>
              <span className="sinew-slider">
                <input
                  type="range"
                  aria-label={name}
                  max={1}
                  step={0.01}
                  value={weight}
                  onChange={({ target }) => slide(name, target.valueAsNumber)}
                />
                <span className="sinew-number">{weight.toFixed(2)}</span>
              </span>
            </label>
          )
        })}
      </div>
      {problem && <small role="alert">{problem}</small>}
      <button type="button" className="sinew-reset" onClick={() => setSliders({ character, weights: NONE })}>
        Reset poses
      </button>
    </Section>
  )
}
