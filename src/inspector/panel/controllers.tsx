import { useRef, type ReactElement } from 'react'
import { BASE_LAYER } from '../../core/blending/layer'
import type { Track } from '../../core/track'
import { weightOf } from '../../react/tracks/weight-of'
import type { Character } from '../../three/character/character'
import { useEachFrame, useWatched } from '../frames'
import { nameOf, plays } from '../playhead'
import { useInspector, useSetInspector } from '../state'
import { LiveNumber } from './live-number'
import { Section } from './section'

/** A controller, by the first of its tracks. */
function ControllerRow({ track }: { track: Track }): ReactElement {
  const { controller, layer } = track
  const set = useSetInspector()
  const isPicked = useInspector('controller') === controller
  const bar = useRef<HTMLProgressElement>(null)
  useEachFrame(() => {
    const filled = Math.min(weightOf(track), 1)
    if (bar.current!.value !== filled) bar.current!.value = filled
  })
  return (
    <button
      type="button"
      className="sinew-row sinew-controller"
      title="Show it on the timeline"
      aria-pressed={isPicked}
      onClick={() => set({ controller: isPicked ? undefined : controller })}
    >
      <span className="sinew-name">
        {nameOf(controller)} {layer !== BASE_LAYER && <small>{layer.blend} layer</small>}
      </span>
      <progress ref={bar} value={0} aria-hidden />
      <LiveNumber label="Weight" read={() => weightOf(track)} />
    </button>
  )
}

export function Controllers({ character }: { character: Character }): ReactElement {
  const tracks = useWatched(() => character.tracks).filter(plays)
  const firsts = [
    ...new Set(tracks.map(({ controller }) => tracks.find((each) => each.controller === controller)!)),
  ]
  return (
    <Section title="Controllers" note={firsts.length} defaultOpen>
      <div className="sinew-scroll">
        {firsts.map((track) => (
          <ControllerRow key={track.controller.serial} track={track} />
        ))}
      </div>
      {firsts.length === 0 && <small>It has no tracks.</small>}
    </Section>
  )
}
