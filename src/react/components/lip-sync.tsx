import { useCallback, useEffect, useMemo } from 'react'
import type { Cues } from '../../core/face/cues'
import type { MouthShapes } from '../../core/face/mouth-shapes'
import { Speech } from '../../core/face/speech'
import { readInput, type Input } from '../../core/time/input'
import { askForNextFrame } from '../binding/frame-loop'
import { useCanvasStage, usePerformer } from '../binding/scope'
import { useContent } from '../binding/use-content'
import { useFaceTrack } from '../tracks/use-face-track'

/** Unless it says that it is `paused`, it keeps a demand canvas awake. */
interface AudioClock extends Partial<Pick<EventTarget, 'addEventListener' | 'removeEventListener'>> {
  readonly currentTime: number
  readonly paused?: boolean
}

/** The props of {@link LipSync}. */
export interface LipSyncProps {
  /** Timed phonemes or visemes, Rhubarb's JSON or TSV, or a `Speech` that you append to and cut off. */
  cues: Cues | Speech
  /** What the mouth follows through pause and seek: an audio or video element, or anything with a `currentTime`. */
  audio?: Input<AudioClock>
  /** Your own shape for each viseme. Default: the model's viseme, ARKit or VRM shapes. */
  shapes?: MouthShapes
}

const MEDIA_EVENTS = ['play', 'seeked', 'timeupdate']

/**
 * Moves the enclosing character's mouth to speech. With no `audio` and no `<Controller>` above it, each new
 * set of cues is spoken from the moment that it is given.
 *
 * @example
 * <LipSync cues={rhubarbJson} audio={audioRef} />
 */
export function LipSync(props: LipSyncProps): null {
  const { audio } = props
  const { canvas } = useCanvasStage('LipSync')
  const host = usePerformer('LipSync')
  const cues = useContent(props.cues)
  const shapes = useContent(props.shapes)
  const speech = useMemo(() => (cues instanceof Speech ? cues : new Speech(cues)), [cues])
  const makeClip = useCallback((names: readonly string[]) => speech.toClip(names, shapes), [speech, shapes])

  const audioTime = useCallback(() => {
    const element = audio && readInput(audio)
    // A demand canvas can't know that an outside clock runs.
    if (element && !element.paused) askForNextFrame(canvas)
    return element?.currentTime
  }, [audio, canvas])
  useFaceTrack('LipSync', makeClip, { time: audio && audioTime, restartFor: speech })

  useEffect(() => speech.subscribe(() => host.current?.edit()), [speech, host])
  useEffect(() => {
    const element = audio && readInput(audio)
    const wake = (): void => canvas.getState().invalidate()
    for (const type of MEDIA_EVENTS) element?.addEventListener?.(type, wake)
    return () => MEDIA_EVENTS.forEach((type) => element?.removeEventListener?.(type, wake))
  })
  return null
}
