import { useRef, type ReactElement } from 'react'
import { AnimationTrack, Attach, Controller, Crowd, Layer, LookAt, Transition } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { field } from '../../parts/field'
import { Hint } from '../../parts/hint'
import { Studio } from '../../parts/studio'

const few = field(24)

function Audience(): ReactElement {
  const moves = useRef<Transition>(null)
  return (
    <Crowd
      model={mannequin()}
      count={24}
      matrices={few.matrices}
      colors={few.colors}
      onClick={(event) => {
        event.stopPropagation()
        moves.current?.play('jump', { instance: event.instanceId })
      }}
    >
      <Transition ref={moves} to="idle" duration={0.15}>
        <Controller name="idle" offset={few.phases}>
          <AnimationTrack clip="Idle" />
        </Controller>
        <Controller name="jump" loop={false}>
          <AnimationTrack clip="Jump" />
        </Controller>
      </Transition>
      <Layer mask={{ from: 'RightShoulder' }} weight={few.running}>
        <Controller offset={few.phases}>
          <AnimationTrack clip="Wave" />
        </Controller>
      </Layer>
      <LookAt target={[1.5, 2.5, 9]} />
      <Attach bone="Head" position-y={0.4}>
        <mesh castShadow>
          <coneGeometry args={[0.1, 0.3]} />
          <meshStandardMaterial color="gold" />
        </mesh>
      </Attach>
    </Crowd>
  )
}

/** A crowd takes transitions, layers, aims and props as one character does. A pointer event names the instance. */
export default function ClickSomebody(): ReactElement {
  return (
    <>
      <Studio from={[2, 4, 11]} reach={6} aspect={1.4}>
        <Audience />
      </Studio>
      <Hint>Click somebody to make them jump</Hint>
    </>
  )
}
