import { useEffect, useState, type ReactElement } from 'react'
import { useStore } from 'zustand'
import type { CanvasStage } from '../../react/binding/canvas-stage'
import { store } from '../../react/store'
import { createInspectorStore, InspectorContext, select } from '../state'
import { BoneTexture } from './bone-texture'
import { Bones } from './bones'
import { CharacterList } from './character-list'
import { Controllers } from './controllers'
import { OverlaySwitches } from './overlay-switches'
import { Poses, type PosesProps } from './poses'
import { Section } from './section'
import { Transport } from './transport'

/** All that exists only while the inspector is open. */
export function Panel({ onPoseChange }: Pick<PosesProps, 'onPoseChange'>): ReactElement {
  const [inspector] = useState(createInspectorStore)
  const mounted = useStore(store, (state) => state.characters)
  const { character: picked, direction, speed } = useStore(inspector)
  const characters = mounted.filter((each) => !each.disposed)
  // A character whose model is swapped is a new one, in the same scene object.
  const character = characters.find((each) => each.object === picked?.object) ?? characters.at(0)
  const stage = character?.director as CanvasStage | undefined

  useEffect(() => {
    if (character !== picked) inspector.setState(select(character))
  }, [inspector, character, picked])

  useEffect(() => {
    if (!stage) return
    const run = (timeScale: number): void => {
      stage.clock.edit()
      stage.timeScale = timeScale
    }
    run(direction * speed)
    return () => run(1)
  }, [stage, direction, speed])

  if (!character)
    return <p className="sinew-content">No character is mounted. Each &lt;Skeleton&gt; will appear here.</p>
  return (
    <InspectorContext value={inspector}>
      <div className="sinew-body">
        <CharacterList characters={characters} selected={character} />
        {character === picked && (
          <>
            <Transport character={character} />
            <Controllers character={character} />
            <OverlaySwitches character={character} />
            <Bones character={character} />
            <Poses character={character} onPoseChange={onPoseChange} />
            <Section title="Bone texture">
              <BoneTexture character={character} />
            </Section>
          </>
        )}
      </div>
    </InspectorContext>
  )
}
