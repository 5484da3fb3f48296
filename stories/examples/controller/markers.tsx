import { useState, type ReactElement } from 'react'
import { AnimationTrack, Controller, Skeleton, type PlaybackEvent } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  clip?: string
  speed?: number
  loop?: boolean
}

/** A ring that spreads over the floor once, from the moment that it is mounted. */
function Ripple(): ReactElement {
  return (
    <Controller loop={false}>
      <mesh rotation-x={-Math.PI / 2} position-y={0.005}>
        <ringGeometry args={[0.9, 1, 64]} />
        <AnimationTrack property="scale" times={[0, 0.7]} values={[0.2, 1]} />
        <meshBasicMaterial color="tomato" transparent>
          <AnimationTrack property="opacity" times={[0, 0.7]} values={[1, 0]} />
        </meshBasicMaterial>
      </mesh>
    </Controller>
  )
}

/** Each start, loop, end and marker is listed, and each marker sends out a ripple. */
export default function Markers({ clip = 'Jump', speed = 1, loop = true }: Props): ReactElement {
  const [lines, setLines] = useState<string[]>([])
  const [markers, setMarkers] = useState(0)
  const onEvent = ({ type, name, time }: PlaybackEvent): void => {
    setLines((before) => [`${time.toFixed(2)} s  ${name}`, ...before.slice(0, 7)])
    if (type === 'marker') setMarkers((count) => count + 1)
  }
  return (
    <>
      <Studio from={[2.2, 1.9, 4.6]}>
        <Skeleton model={mannequin()} castShadow>
          <Controller key={`${clip} ${loop}`} speed={speed} loop={loop} onEvent={onEvent}>
            <AnimationTrack clip={clip} />
          </Controller>
        </Skeleton>
        {markers > 0 && <Ripple key={markers} />}
      </Studio>
      <pre style={{ position: 'absolute', top: 8, left: 24, color: '#27304d' }}>{lines.join('\n')}</pre>
    </>
  )
}
