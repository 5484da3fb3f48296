import { useEffect, useImperativeHandle, useLayoutEffect, useMemo, useRef, useState, type Ref } from 'react'
import { Speech } from '../../core/face/speech'
import { LipSync as Speaker, type LipSyncOptions, type Progress } from '../../three/face/lip-sync'
import { useClock, usePerformer, useScope } from '../binding/scope'
import { useChanges } from '../binding/use-changes'
import { useContent } from '../binding/use-content'

/** The props of {@link LipSync}. Its controller, layer, poses and clock are the enclosing ones. */
export interface LipSyncProps extends Omit<LipSyncOptions, 'controller' | 'layer' | 'poses' | 'clock'> {
  /** Receives the `LipSync`, whose `restart()` says the cues again. */
  ref?: Ref<Speaker>
}

/** What a `<LipSync>`'s ref holds. */
export type LipSync = Speaker

/**
 * Moves the enclosing character's mouth to timed cues, or to sound alone. With no `audio` and no `<Controller>` above
 * it, each new set of cues is spoken from the moment that it is given.
 *
 * @example
 * <LipSync cues={rhubarbJson} audio={audioRef} />
 * <LipSync listen={microphoneNode} />
 */
export function LipSync({ audio, listen, overrideMood, ref, ...props }: LipSyncProps): null {
  const clock = useClock('LipSync')
  const host = usePerformer('LipSync')
  const { controller, layer, poses } = useScope()
  const given = useContent(props.cues ?? null)
  const shapes = useContent(props.shapes)
  const cues = useMemo(() => (given === null || given instanceof Speech ? given : new Speech(given)), [given])
  const [progress] = useState<Progress>({})
  const speaker = useRef<Speaker>(null)
  const latest = useRef({ cues, audio, listen })
  const shape = useMemo(
    () => ({ shapes, overrideMood, controller, layer, poses, clock }),
    [shapes, overrideMood, controller, layer, poses, clock],
  )

  useChanges({ audio, cues, listen }, (changes) => {
    latest.current = { cues, audio, listen }
    if (speaker.current) Object.assign(speaker.current, changes)
  })
  useLayoutEffect(
    () =>
      host.use((performer) => {
        const made = (speaker.current = new Speaker(performer, { ...shape, ...latest.current }, progress))
        return () => {
          made.dispose()
          speaker.current = null
        }
      }),
    [host, shape, progress],
  )
  // eslint-disable-next-line react-hooks/exhaustive-deps -- these are what make a new one
  useImperativeHandle(ref, () => speaker.current!, [host, shape])
  // An element's ref may have been filled since, while a demand canvas slept.
  useEffect(() => speaker.current?.connect())
  return null
}
