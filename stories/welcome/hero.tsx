import { useFrame } from '@react-three/fiber'
import { useState, type ReactElement, type Ref } from 'react'
import {
  AnimationTrack,
  BlendSpace,
  Blink,
  Controller,
  Layer,
  LookAt,
  PoseBlend,
  Skeleton,
  Transition,
} from 'react-three-sinew'
import { mannequin, MANNEQUIN_SPEEDS } from 'react-three-sinew/mannequin'
import { Vector3 } from 'three'

interface HeroProps {
  /** Metres a second. */
  speed: number
  waving: boolean
  states: Ref<Transition>
}

/** The point under the pointer, half way from the camera to the hero. */
function usePointer(): Vector3 {
  const [point] = useState(() => new Vector3(0, 1.4, 3))
  useFrame(({ pointer, camera }) => {
    const untouched = pointer.x === 0 && pointer.y === 0
    if (untouched) return void point.copy(camera.position)
    point.set(pointer.x, pointer.y, 0.5).unproject(camera).sub(camera.position)
    point.setLength(camera.position.length() * 0.7).add(camera.position)
  })
  return point
}

export function Hero({ speed, waving, states }: HeroProps): ReactElement {
  const pointer = usePointer()
  // The punch needs the arm that waves.
  const [isPunching, setPunching] = useState(false)
  return (
    <Skeleton name="Hero" model={mannequin()} rotation-y={-0.3} castShadow>
      <Transition ref={states} to="move" duration={0.15} onChange={({ to }) => setPunching(to === 'punch')}>
        <BlendSpace name="move" value={speed} fade={0.25}>
          <Controller at={0} sync={false}>
            <AnimationTrack clip="Idle" />
          </Controller>
          <Controller at={MANNEQUIN_SPEEDS.Walk}>
            <AnimationTrack clip="Walk" />
          </Controller>
          <Controller at={MANNEQUIN_SPEEDS.Run}>
            <AnimationTrack clip="Run" />
          </Controller>
        </BlendSpace>
        <Controller name="jump" loop={false}>
          <AnimationTrack clip="Jump" />
        </Controller>
        <Controller name="punch" loop={false}>
          <AnimationTrack clip="Punch" />
        </Controller>
      </Transition>
      <Layer mask={{ from: 'RightShoulder' }} weight={waving && !isPunching ? 1 : 0} fade={0.15}>
        <AnimationTrack clip="Wave" />
      </Layer>
      <LookAt target={pointer} maxAngle={0.8} />
      <PoseBlend weights={{ smile: 0.8 }} />
      <Blink />
    </Skeleton>
  )
}
