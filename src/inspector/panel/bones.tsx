import { useState, type ReactElement } from 'react'
import { heap } from '../../kernel/heap'
import type { Character } from '../../three/character/character'
import { useInspector, useSetInspector } from '../state'
import { BoneTree } from './bone-tree'
import { LiveNumber } from './live-number'
import { Section } from './section'

const TRANSLATION = 12

function coordinate(character: Character, bone: number, axis: number): number {
  if (character.disposed) return 0
  character.solveForReading()
  return heap.f32[character.workspace.modelOf(bone) + TRANSLATION + axis]
}

export function Bones({ character }: { character: Character }): ReactElement {
  const set = useSetInspector()
  const bone = useInspector('bone')
  const [search, setSearch] = useState('')
  const { rig } = character
  return (
    <Section title="Bones" note={rig.size} defaultOpen>
      <input
        type="search"
        aria-label="Find a bone"
        placeholder="Find a bone"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <BoneTree rig={rig} search={search} selected={bone} onSelect={(bone) => set({ bone })} />
      {bone >= 0 && (
        <div className="sinew-row">
          <small className="sinew-name">In model space</small>
          {['x', 'y', 'z'].map((label, axis) => (
            <LiveNumber key={label} label={label} read={() => coordinate(character, bone, axis)} />
          ))}
        </div>
      )}
    </Section>
  )
}
