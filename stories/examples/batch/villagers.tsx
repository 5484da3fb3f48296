import { Fragment, useRef, useState, type ReactElement } from 'react'
import { AnimationTrack, Batch, Controller, Part, Skeleton, Transition } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Meter } from '../../parts/meter'
import { Hint } from '../../parts/hint'
import { Studio } from '../../parts/studio'

interface Props {
  count?: number
  /** Whether they are under a `<Batch>`. */
  batch?: boolean
}

const GAITS = ['Idle', 'Walk', 'Run', 'Wave']
const GOLDEN_ANGLE = 2.39996

function Villager({ index }: { index: number }): ReactElement {
  const moves = useRef<Transition>(null)
  const [isHovered, setHovered] = useState(false)
  const [angle, radius] = [index * GOLDEN_ANGLE, 0.8 * Math.sqrt(index)]
  return (
    <Skeleton
      model={mannequin()}
      position={[radius * Math.cos(angle), 0, radius * Math.sin(angle)]}
      rotation-y={Math.sin(index * 7)}
      castShadow
      onClick={(event) => (event.stopPropagation(), moves.current?.play('jump'))}
      onPointerOver={(event) => (event.stopPropagation(), setHovered(true))}
      onPointerOut={() => setHovered(false)}
    >
      <Transition ref={moves} to="gait">
        <Controller name="gait" offset={index * 0.37}>
          <AnimationTrack clip={GAITS[index % GAITS.length]} />
        </Controller>
        <Controller name="jump" loop={false}>
          <AnimationTrack clip="Jump" />
        </Controller>
      </Transition>
      <Part
        name="Body"
        material-color={`hsl(${index * 47}, 70%, 80%)`}
        material-emissive={isHovered ? '#555' : 'black'}
      />
    </Skeleton>
  )
}

/** Each is a component with its own state, tint and pointer events. Turn `batch` off and watch the draw calls. */
export default function Villagers({ count = 40, batch = true }: Props): ReactElement {
  const Parent = batch ? Batch : Fragment
  return (
    <>
      <Studio from={[3, 6, 15]} at={[0, 0.5, 0]} reach={9} aspect={1.2}>
        <Parent>
          {Array.from({ length: count }, (_, index) => (
            <Villager key={index} index={index} />
          ))}
        </Parent>
        <Meter />
      </Studio>
      <Hint>Click somebody to make them jump</Hint>
    </>
  )
}
