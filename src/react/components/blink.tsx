import { useCallback } from 'react'
import { blinkClip, type BlinkOptions } from '../../core/face/blink'
import { useContent } from '../binding/use-content'
import { useFaceTrack } from '../tracks/use-face-track'

/**
 * Makes the enclosing character blink now and then. The same `seed` always blinks at the same times.
 *
 * @example
 * <Blink seed={7} interval={3} />
 */
export function Blink(props: BlinkOptions): null {
  const options = useContent(props)
  const makeClip = useCallback((names: readonly string[]) => blinkClip(names, options), [options])
  useFaceTrack('Blink', makeClip, {})
  return null
}
