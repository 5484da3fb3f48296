import { useEffect, useState, type ReactElement } from 'react'
import { useStore } from 'zustand'
import type { CanvasStage } from '../../react/binding/canvas-stage'
import { store } from '../../react/store'
import { resetAll } from '../overrides'
import { createInspectorStore, InspectorContext, select } from '../state'
import { rootOf } from '../subject'
import { CharacterList } from './character-list'
import { Details } from './details'
import type { PosesProps } from './poses'

/** All that exists only while the inspector is open. */
export function Panel({ onPoseChange }: Pick<PosesProps, 'onPoseChange'>): ReactElement {
  const [inspector] = useState(createInspectorStore)
  const mounted = useStore(store, (state) => state.characters)
  const crowds = useStore(store, (state) => state.crowds)
  const { character: picked, direction, speed } = useStore(inspector)
  const characters = [...mounted, ...crowds].filter((each) => !each.disposed)
  // A character whose model is swapped is a new one, in the same scene object.
  const character = characters.find((each) => picked && rootOf(each) === rootOf(picked)) ?? characters.at(0)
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

  useEffect(
    () => () => inspector.setState(({ overrides }) => ({ overrides: resetAll(overrides) })),
    [inspector],
  )

  if (!character)
    return (
      <p className="sinew-content">
        No character is mounted. Each &lt;Skeleton&gt; and &lt;Crowd&gt; will appear here.
      </p>
    )
  return (
    <InspectorContext value={inspector}>
      <div className="sinew-body">
        <CharacterList characters={characters} selected={character} />
        {character === picked && <Details character={character} onPoseChange={onPoseChange} />}
      </div>
    </InspectorContext>
  )
}
