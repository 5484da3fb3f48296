import { useState, type ReactElement } from 'react'
import type { BoneMap, HumanBone, Model } from 'react-three-sinew'
import { PARENT_PARTS } from '../../../src/core/humanoid/human-bones'
import { missingParts } from '../../../src/core/humanoid/humanoid'
import { findParts, pickBone, type Side } from './bone-map'
import { Button } from './buttons'

const SIDES = ['target', 'source'] as const
const PARTS = [...PARENT_PARTS.keys()]
const NEEDED = missingParts(new Map())

interface EditorProps {
  models: Record<Side, Model>
  value: BoneMap | false | undefined
  /** Whether the clip can't play as things are. */
  isNeeded: boolean
  onChange(value: BoneMap | false | undefined): void
}

/** A bone for each part of either rig. */
function Parts({
  models,
  map,
  onChange,
}: Pick<EditorProps, 'models' | 'onChange'> & { map: BoneMap }): ReactElement {
  const found = (side: Side) => findParts(models[side].rig, map[side])
  const lacks = (side: Side): HumanBone[] => missingParts(found(side))
  const [side, setSide] = useState<Side>(() => SIDES.find((each) => lacks(each).length > 0) ?? 'target')
  const [showsAll, setShowsAll] = useState(false)
  const { rig } = models[side]
  const parts = found(side)
  const nameOf = (bone: number): string => rig.names[bone] || `(node ${bone})`
  const options = Array.from(rig.order, (bone) => (
    <option key={bone} value={bone}>
      {nameOf(bone)}
    </option>
  ))
  return (
    <>
      {SIDES.map((each) => (
        <label key={each} className="row">
          <input type="radio" name="side" checked={side === each} onChange={() => setSide(each)} />
          <span className="name">{models[each].name}</span>
          {lacks(each).length > 0 && <small className="lacking">{lacks(each).length} to pick</small>}
        </label>
      ))}
      <small>
        Pick one, and the rest are guessed again. Select a bone in the inspector to see where it is.
      </small>
      {(showsAll ? PARTS : NEEDED).map((part) => {
        const picked = map[side]?.[part]
        const guess = picked === undefined ? parts.get(part) : undefined
        return (
          <label key={part} className="part">
            <span>{part}</span>
            <select
              aria-label={part}
              aria-invalid={NEEDED.includes(part) && !parts.has(part)}
              data-picked={picked !== undefined}
              value={picked === undefined ? -1 : rig.find(picked)}
              onChange={({ target }) => onChange(pickBone(map, side, rig, part, Number(target.value)))}
            >
              <option value={-1}>
                {picked !== undefined
                  ? 'Guess'
                  : guess === undefined
                    ? 'Not found'
                    : `${nameOf(guess)} (guessed)`}
              </option>
              {options}
            </select>
          </label>
        )
      })}
      <label className="row">
        <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} />
        Spine, hands and other parts
      </label>
    </>
  )
}

/** Edits the `retarget` of a borrowed clip. It unfolds by itself for one that does not fit. */
export function BoneMapEditor({ models, value, isNeeded, onChange }: EditorProps): ReactElement {
  const [isOpen, setOpen] = useState(isNeeded)
  const [wasNeeded, setWasNeeded] = useState(isNeeded)
  if (isNeeded !== wasNeeded) {
    setWasNeeded(isNeeded)
    if (isNeeded) setOpen(true)
  }
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Map bones</summary>
      {isOpen && (
        <div className="stack" role="group" aria-label="Bone map">
          {value !== false && <Parts models={models} map={value ?? {}} onChange={onChange} />}
          <label className="row">
            <input
              type="checkbox"
              checked={value === false}
              onChange={() => onChange(value === false ? undefined : false)}
            />
            Bind by name instead
          </label>
          {value && (
            <Button className="link" onClick={() => onChange(undefined)}>
              Clear the map
            </Button>
          )}
        </div>
      )}
    </details>
  )
}
