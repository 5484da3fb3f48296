import { useRef, useState, type KeyboardEvent, type ReactElement } from 'react'
import type { Controller } from '../../core/time/controller'
import { useEachFrame, useWatched } from '../frames'
import { heaviest, nameOf, rateOf, worldTimeFor } from '../playhead'
import { useInspector, useSetInspector } from '../state'
import { clipTimeOf, type Subject } from '../subject'
import { Icon } from './icon'
import { LiveNumber } from './live-number'
import { Section } from './section'

/** One step, in seconds. */
const FRAME = 1 / 30
const SPEEDS = [0.1, 0.25, 0.5, 1, 2]
const KEY_FRAMES = new Map([
  ['ArrowLeft', -1],
  ['ArrowDown', -1],
  ['ArrowRight', 1],
  ['ArrowUp', 1],
])

function Scrubber({
  controller,
  subject,
  onScrub,
}: {
  controller: Controller
  subject: Subject
  onScrub(time: number): void
}): ReactElement {
  const slider = useRef<HTMLInputElement>(null)
  const tracks = useWatched(() => controller.tracks)
  const movable = useWatched(() => rateOf(controller, subject) !== 0)
  const { duration } = controller
  const markers = tracks.flatMap(({ clip }) => clip.markers).filter(({ time }) => time <= duration)
  const readTime = (): number => clipTimeOf(controller, subject)
  useEachFrame(() => {
    const time = readTime()
    if (slider.current!.valueAsNumber !== time) slider.current!.valueAsNumber = time
  })
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!KEY_FRAMES.has(event.key)) return
    event.preventDefault()
    onScrub(readTime() + KEY_FRAMES.get(event.key)! * FRAME)
  }
  return (
    <>
      <div className="sinew-row">
        <span className="sinew-name">{nameOf(controller)}</span>
        <LiveNumber label="Time in the clip" read={readTime} />
        <small>/ {duration.toFixed(2)} s</small>
      </div>
      <input
        ref={slider}
        type="range"
        aria-label="Clip time"
        max={duration}
        step="any"
        disabled={!movable}
        onInput={({ currentTarget }) => onScrub(currentTarget.valueAsNumber)}
        onKeyDown={onKeyDown}
      />
      {markers.length > 0 && (
        <div className="sinew-markers" role="group" aria-label="Markers">
          {markers.map(({ name, time }, index) => (
            <button
              key={index}
              type="button"
              title={`${name} at ${time.toFixed(2)} s`}
              aria-label={`${name} at ${time.toFixed(2)} s`}
              disabled={!movable}
              data-late={time > duration * 0.75}
              style={{ left: `${(100 * time) / duration}%` }}
              onClick={() => onScrub(time)}
            >
              {markers.length <= 4 && name}
            </button>
          ))}
        </div>
      )}
      {!movable && <small>The app is not playing this clip, or sets its time itself.</small>}
    </>
  )
}

/** Runs the character's whole canvas, with one of its controllers as the ruler. */
export function Transport({ subject }: { subject: Subject }): ReactElement {
  const { character } = subject
  const set = useSetInspector()
  const direction = useInspector('direction')
  const speed = useInspector('speed')
  const picked = useInspector('controller')
  // Scrubbing back through a fade changes which is heaviest, and the ruler must not change in the hand.
  const [scrubbed, setScrubbed] = useState<Controller>()
  const wanted = picked ?? (direction === 0 ? scrubbed : undefined)
  const controller = useWatched(() =>
    wanted && wanted.duration > 0 && character.tracks.some((track) => track.controller === wanted)
      ? wanted
      : heaviest(subject),
  )
  const { director } = character

  const pause = (): void => {
    set({ direction: 0 })
    director.clock.edit()
  }
  const step = (frames: number): void => {
    pause()
    director.animate(director.time + frames * FRAME)
  }
  const scrub = (time: number): void => {
    pause()
    setScrubbed(controller)
    director.seek(worldTimeFor(controller!, subject, time))
  }
  const run = (to: -1 | 0 | 1): void => {
    setScrubbed(undefined)
    set({ direction: to })
  }
  const buttons = [
    { label: 'Step back', icon: 'back', act: () => step(-1) },
    { label: 'Play backwards', icon: 'reverse', act: () => run(-1), on: direction === -1 },
    { label: 'Pause', icon: 'pause', act: () => run(direction === 0 ? 1 : 0), on: direction === 0 },
    { label: 'Play', icon: 'play', act: () => run(1), on: direction === 1 },
    { label: 'Step forward', icon: 'forward', act: () => step(1) },
  ] as const

  return (
    <Section title="Timeline" note={['reversed', 'paused', 'playing'][direction + 1]} defaultOpen>
      <div className="sinew-row sinew-transport">
        {buttons.map((button) => (
          <button
            key={button.label}
            type="button"
            title={button.label}
            aria-label={button.label}
            aria-pressed={'on' in button ? button.on : undefined}
            onClick={button.act}
          >
            <Icon name={button.icon} />
          </button>
        ))}
        <select
          aria-label="Speed"
          value={speed}
          onChange={({ target }) => set({ speed: Number(target.value) })}
        >
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
        </select>
      </div>
      {controller ? (
        <Scrubber controller={controller} subject={subject} onScrub={scrub} />
      ) : (
        <small>Nothing with a length plays.</small>
      )}
    </Section>
  )
}
