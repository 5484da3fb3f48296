import type { ReactElement } from 'react'
import type { Character } from '../../three/character/character'
import { select, useSetInspector } from '../state'
import { crowdOf, rootOf } from '../subject'
import { Section } from './section'

const MOST_ROWS = 4

/** A native list, which is quick with a thousand entries and has the keyboard and type-ahead already. */
export function CharacterList({
  characters,
  selected,
}: {
  characters: Character[]
  selected: Character
}): ReactElement {
  const set = useSetInspector()
  const canvases = [...new Set(characters.map(({ director }) => director))]
  const label = (character: Character, index: number): string =>
    [
      `${index + 1}. ${rootOf(character).name || character.model.name}`,
      ...(crowdOf(character) ? ['crowd'] : []),
      ...(canvases.length > 1 ? [`canvas ${canvases.indexOf(character.director) + 1}`] : []),
    ].join(' · ')
  return (
    <Section title="Characters" note={characters.length} defaultOpen>
      <select
        aria-label="Character"
        size={Math.min(characters.length, MOST_ROWS)}
        value={characters.indexOf(selected)}
        onChange={({ target }) => set(select(characters[Number(target.value)]))}
      >
        {characters.map((character, index) => (
          <option key={index} value={index}>
            {label(character, index)}
          </option>
        ))}
      </select>
    </Section>
  )
}
