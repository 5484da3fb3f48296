import { useMemo, useState, type ReactElement } from 'react'
import { AnimationTrack, Blink, Controller, LipSync, PoseBlend, Skeleton, Speech } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Hint } from '../../parts/hint'
import { Studio } from '../../parts/studio'

interface Props {
  /** ARPAbet, with `sil` for a pause. */
  phonemes?: string
  smile?: number
  /** The mean time between blinks, in seconds. */
  blinkInterval?: number
}

/** Stands in for a speech engine's timings: vowels last twice as long as consonants. */
function speak(phonemes: string[]): Speech {
  let end = 0
  const cues = phonemes.map((value) => {
    const start = end
    end += /^[AEIOUs]/.test(value) ? 0.18 : 0.09
    return { value, start, end }
  })
  return new Speech(cues, { alphabet: 'arpabet' })
}

/** A `Speech` throws for a sound that it doesn't know, so text that somebody types is tried first. */
function isPhoneme(value: string): boolean {
  try {
    speak([value])
    return true
  } catch {
    return false
  }
}

/** Speech, a mood and blinks add up on one face. The controller's time stands in for an audio element's. */
export default function Speaking({
  // "Hello, my friend. Welcome to the show."
  phonemes = 'HH AH L OW sil M AY F R EH N D sil sil W EH L K AH M T UW DH AH SH OW',
  smile = 0.6,
  blinkInterval = 2.5,
}: Props): ReactElement {
  const [began] = useState(() => performance.now())
  const { speech, unknown } = useMemo(() => {
    const typed: string[] = phonemes.match(/\S+/g) ?? []
    return { speech: speak(typed.filter(isPhoneme)), unknown: typed.filter((value) => !isPhoneme(value)) }
  }, [phonemes])
  const length = speech.duration + 1
  return (
    <>
      <Studio from={[0.35, 1.5, 1.4]} at={[0, 1.44, 0]}>
        <Skeleton model={mannequin()}>
          <AnimationTrack clip="Idle" />
          <Controller time={() => ((performance.now() - began) / 1000) % length}>
            <LipSync cues={speech} />
          </Controller>
          <PoseBlend weights={{ smile }} />
          <Blink interval={blinkInterval} />
        </Skeleton>
      </Studio>
      {unknown.length > 0 && (
        <Hint>Left out, since it is not ARPAbet: {unknown.join(', ')}. Try sounds such as JH, AH or OW.</Hint>
      )}
    </>
  )
}
