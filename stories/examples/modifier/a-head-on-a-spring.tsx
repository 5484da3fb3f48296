import { useState, type ReactElement } from 'react'
import { Vector3 } from 'three'
import { AnimationTrack, Modifier, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  clip?: string
  stiffness?: number
  weight?: number
}

const DAMPING = 6
const goal = new Vector3()

function Bobblehead({ stiffness, weight }: { stiffness: number; weight: number }): ReactElement {
  const [{ place, velocity }] = useState(() => ({ place: new Vector3(), velocity: new Vector3() }))
  return (
    <Modifier
      weight={weight}
      reset={(pose) => {
        pose.getPosition('head', place, 'model')
        velocity.set(0, 0, 0)
      }}
      step={(pose, delta) => {
        velocity.addScaledVector(pose.getPosition('head', goal, 'model').sub(place), stiffness * delta)
        place.addScaledVector(velocity.multiplyScalar(1 - DAMPING * delta), delta)
      }}
      apply={(pose) => pose.setPosition('head', place, 'model')}
    />
  )
}

/** A step of your own, with state: the head hangs on a spring, which is stepped 60 times a second at any frame rate. */
export default function AHeadOnASpring({ clip = 'Run', stiffness = 400, weight = 1 }: Props): ReactElement {
  return (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip={clip} />
        <Bobblehead stiffness={stiffness} weight={weight} />
      </Skeleton>
    </Studio>
  )
}
