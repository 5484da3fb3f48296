import { useEffect, useState, type CSSProperties, type ReactElement } from 'react'
import { AnimationTrack, Blink, LipSync, PoseBlend, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  mood?: 'none' | 'smile' | 'surprised' | 'sad'
  /** Whether speech takes the mouth from the mood. */
  overrideMood?: boolean
}

const PANEL: CSSProperties = {
  position: 'absolute',
  left: 16,
  top: 16,
  font: '15px system-ui',
  color: '#27304d',
}

/** The microphone's node while `isOn`, or why there is none. */
function useMicrophone(isOn: boolean): { node?: AudioNode; problem?: string } {
  const [state, setState] = useState({})
  useEffect(() => {
    if (!isOn) return
    const context = new AudioContext()
    const opening = (async () => navigator.mediaDevices.getUserMedia({ audio: true }))()
    let isCurrent = true
    opening.then(
      (stream) => isCurrent && setState({ node: context.createMediaStreamSource(stream) }),
      (error: Error) => isCurrent && setState({ problem: `No microphone: ${error.message}` }),
    )
    return () => {
      isCurrent = false
      setState({})
      void context.close()
      opening.then(
        (stream) => stream.getTracks().forEach((track) => track.stop()),
        () => {},
      )
    }
  }, [isOn])
  return state
}

/** The mouth moves to sound alone, with no cues. The sound stays in the browser. */
export default function Microphone({ mood = 'none', overrideMood = true }: Props): ReactElement {
  const [isOn, setIsOn] = useState(false)
  const { node, problem } = useMicrophone(isOn)
  return (
    <>
      <Studio from={[0.35, 1.5, 1.4]} at={[0, 1.44, 0]}>
        <Skeleton model={mannequin()}>
          <AnimationTrack clip="Idle" />
          <LipSync listen={node} overrideMood={overrideMood} />
          <PoseBlend weights={mood === 'none' ? {} : { [mood]: 1 }} />
          <Blink />
        </Skeleton>
      </Studio>
      <div style={PANEL}>
        <button style={{ font: 'inherit', padding: '6px 14px' }} onClick={() => setIsOn(!isOn)}>
          {isOn ? 'Stop listening' : 'Use the microphone'}
        </button>
        <p>{problem ?? (node && 'Say "ah", "ee" and "oo".')}</p>
      </div>
    </>
  )
}
