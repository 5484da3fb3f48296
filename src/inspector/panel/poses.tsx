import { useEffect, useRef, useState, type ReactElement } from 'react'
import { SinewError } from '../../core/errors'
import type { Character } from '../../three/character/character'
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

/** A slider for each pose and morph target. They add to what the app declares, and go when the panel does. */
export function Poses({ character, onPoseChange }: PosesProps): ReactElement | null {
  const [sliders, setSliders] = useState<Sliders>({ character, weights: NONE })
  if (sliders.character !== character) setSliders({ character, weights: NONE })
  const { weights, problem } = sliders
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
  return (
    <Section title="Poses" note={poseNames.length}>
      <div className="sinew-scroll">
        {poseNames.map((name) => {
          const weight = Object.hasOwn(weights, name) ? weights[name] : 0
          return (
            <label key={name} className="sinew-row sinew-pose">
              <span className="sinew-name" title={name}>
                {name}
              </span>
              <input
                type="range"
                aria-label={name}
                max={1}
                step={0.01}
                value={weight}
                onChange={({ target }) => slide(name, target.valueAsNumber)}
              />
              <span className="sinew-number">{weight.toFixed(2)}</span>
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
