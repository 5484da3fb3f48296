// Compiled, never run. A line that should be refused and is not fails the compilation.
import type { RefObject } from 'react'
import { AnimationTrack, LipSync } from 'react-three-sinew'

declare const element: RefObject<HTMLAudioElement | null>
declare const context: AudioContext

export const audio = (
  <>
    <LipSync cues={[]} audio={element} />
    <LipSync cues={[]} audio={context} />
    <LipSync cues={[]} audio={{ currentTime: 1 }} />
    <LipSync cues={[]} audio={() => ({ currentTime: 1, paused: true })} />
    {/* @ts-expect-error: it has no currentTime */}
    <LipSync cues={[]} audio={{ paused: true }} />
  </>
)

export const markers = (
  <>
    <AnimationTrack clip="Walk" markers={[{ name: 'step', time: 0.4 }]} />
    <AnimationTrack property="opacity" times={[0, 1]} values={[0, 1]} markers={[{ name: 'lit', time: 1 }]} />
    {/* @ts-expect-error: a marker needs a time */}
    <AnimationTrack clip="Walk" markers={[{ name: 'step' }]} />
  </>
)
