import type { ThreeEvent } from '@react-three/fiber'
import { CuboidCollider, Physics, useRapier } from '@react-three/rapier'
import { Suspense, useRef, useState, type ReactElement } from 'react'
import { AnimationTrack, Controller, Skeleton, Transition } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { boneOf, HitBoxes, Ragdoll } from 'react-three-sinew/rapier'
import { Hint } from '../../parts/hint'
import { Studio } from '../../parts/studio'

interface Props {
  /** Whether the whole body goes limp, or only what is above the hips. */
  reaction?: 'fall' | 'flinch'
  /** In newton-seconds. */
  impulse?: number
  /** How hard the joints turn towards the animation. */
  drive?: number
  /** Rapier draws its colliders. */
  debug?: boolean
}

interface DummyProps extends Omit<Props, 'debug'> {
  x: number
  clip: string
  impulse: number
}

function Dummy({ x, clip, reaction, impulse, drive }: DummyProps): ReactElement {
  const { world, rapier } = useRapier()
  const [isDown, setDown] = useState(false)
  const moves = useRef<Transition>(null)
  const ragdoll = useRef<Ragdoll>(null)
  const flinches = reaction === 'flinch' && !isDown

  function push(event: ThreeEvent<MouseEvent>): void {
    const { origin, direction } = event.ray
    const hit = boneOf(world.castRay(new rapier.Ray(origin, direction), 50, true)?.collider)
    event.stopPropagation()
    ragdoll.current?.applyImpulse(hit?.bone ?? 'chest', direction.clone().setLength(impulse), event.point)
    if (!flinches) setDown(true)
  }

  function getUp({ faceUp }: { faceUp: boolean }): void {
    if (isDown) moves.current?.play(faceUp ? 'fromBack' : 'fromFront', { duration: 0 })
    setDown(false)
  }

  return (
    <Skeleton model={mannequin()} position-x={x} castShadow onClick={push}>
      <Transition ref={moves} to="stand">
        <Controller name="stand">
          <AnimationTrack clip={clip} />
        </Controller>
        <Controller name="fromBack" loop={false}>
          <AnimationTrack clip="GetUpBack" />
        </Controller>
        <Controller name="fromFront" loop={false}>
          <AnimationTrack clip="GetUpFront" />
        </Controller>
      </Transition>
      <HitBoxes />
      <Ragdoll
        ref={ragdoll}
        active={isDown || flinches}
        only={flinches ? 'spine' : undefined}
        pin={flinches ? 0.25 : 0}
        drive={drive}
        onRest={getUp}
      />
    </Skeleton>
  )
}

/** A hit box names the bone that a click meets, and the ragdoll takes the blow there. At rest, it gets up. */
export default function KnockDown({
  reaction = 'fall',
  impulse = 90,
  drive = 0,
  debug = false,
}: Props): ReactElement {
  return (
    <>
      <Studio from={[1, 2.2, 5.5]} at={[0, 0.6, -0.5]} reach={5} aspect={1.2}>
        <Suspense>
          <Physics debug={debug}>
            <CuboidCollider args={[40, 1, 40]} position={[0, -1, 0]} />
            {['Wave', 'Idle', 'Walk'].map((clip, i) => (
              <Dummy
                key={clip}
                x={1.3 * (i - 1)}
                clip={clip}
                reaction={reaction}
                impulse={impulse}
                drive={drive}
              />
            ))}
          </Physics>
        </Suspense>
      </Studio>
      <Hint>Click somebody to push them</Hint>
    </>
  )
}
