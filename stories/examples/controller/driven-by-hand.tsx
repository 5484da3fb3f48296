import { useFrame } from '@react-three/fiber'
import { useRef, type ReactElement } from 'react'
import { AnimationTrack, Controller, Skeleton } from 'react-three-sinew'
import { mannequin, MANNEQUIN_SPEEDS } from 'react-three-sinew/mannequin'
import type { Group } from 'three'
import { Studio } from '../../parts/studio'

interface Props {
  metresPerSecond?: number
  /** A controller that is not enabled has no effect. */
  enabled?: boolean
}

const RADIUS = 1.2

function Pacer({ metresPerSecond, enabled }: { metresPerSecond: number; enabled: boolean }): ReactElement {
  const walk = useRef<Controller>(null)
  const turntable = useRef<Group>(null)
  useFrame((_, delta) => {
    if (!walk.current || !turntable.current) return
    const metres = metresPerSecond * delta
    turntable.current.rotation.y += metres / RADIUS
    walk.current.enabled = enabled
    walk.current.addTime(metres / MANNEQUIN_SPEEDS.Walk)
  })
  return (
    <group ref={turntable} rotation-y={-0.8}>
      <Skeleton model={mannequin()} position-z={RADIUS} rotation-y={Math.PI / 2} castShadow>
        <Controller ref={walk} paused>
          <AnimationTrack clip="Walk" />
        </Controller>
      </Skeleton>
    </group>
  )
}

/** A paused controller moves only when it is told to: here by `addTime`, as far as the walker has gone. */
export default function DrivenByHand({ metresPerSecond = 0.9, enabled = true }: Props): ReactElement {
  return (
    <Studio from={[0, 2, 5.6]} at={[0, 0.7, 0]} aspect={1.3}>
      <Pacer metresPerSecond={metresPerSecond} enabled={enabled} />
    </Studio>
  )
}
