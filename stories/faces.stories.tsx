import type { Meta, StoryObj } from '@storybook/react-vite'
import { useState } from 'react'
import { AnimationTrack, Blink, Controller, LipSync, PoseBlend, Skeleton, type Cue } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { slider } from './parts/controls'
import { Studio } from './parts/studio'

interface Args {
  /** ARPAbet, with `sil` for a pause. */
  phonemes: string
  smile: number
  blinkInterval: number
}

export default {
  title: 'Animation/Faces',
  args: {
    // "Hello, my friend. Welcome to the show."
    phonemes: 'HH AH L OW sil M AY F R EH N D sil sil W EH L K AH M T UW DH AH SH OW',
    smile: 0.6,
    blinkInterval: 2.5,
  },
  argTypes: { smile: slider(0, 1), blinkInterval: slider(0.5, 8) },
} satisfies Meta<Args>

/** Stands in for a speech engine's timings: vowels last twice as long as consonants. */
function timed(phonemes: string): Cue[] {
  let end = 0
  return (phonemes.match(/\S+/g) ?? []).map((value) => {
    const start = end
    end += /^[AEIOUs]/.test(value) ? 0.18 : 0.09
    return { value, start, end }
  })
}

/** Speech, a mood and blinks add up on one face. The controller's time stands in for an audio element's. */
export const Speaking: StoryObj<Args> = {
  render: function Speaking({ phonemes, smile, blinkInterval }) {
    const [began] = useState(() => performance.now())
    const cues = timed(phonemes)
    const length = (cues.at(-1)?.end ?? 0) + 1
    return (
      <Studio from={[0.35, 1.5, 1.4]} at={[0, 1.44, 0]}>
        <Skeleton model={mannequin()}>
          <AnimationTrack clip="Idle" />
          <Controller time={() => ((performance.now() - began) / 1000) % length}>
            <LipSync cues={cues} />
          </Controller>
          <PoseBlend weights={{ smile }} />
          <Blink interval={blinkInterval} />
        </Skeleton>
      </Studio>
    )
  },
}
