import { useFrame } from '@react-three/fiber'
import { useRef, type ReactElement } from 'react'
import { AnimationTrack, PlantFeet, Skeleton, type Character } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'
import { Terrain } from '../../parts/terrain'

interface Props {
  lock?: boolean
  clip?: string
  /** In metres a second. The walk was made for 1.1. */
  speed?: number
}

const RADIUS = 0.8
const level = (): number => 0

function Circler({ lock, clip, speed }: Required<Props>): ReactElement {
  const walker = useRef<Character>(null)
  useFrame((_, delta) => {
    if (!walker.current) return
    const { position, rotation } = walker.current.object
    rotation.y += (speed / RADIUS) * delta
    position.set(-RADIUS * Math.cos(rotation.y), 0, RADIUS * Math.sin(rotation.y))
  })
  return (
    <Skeleton ref={walker} model={mannequin()} castShadow>
      <AnimationTrack clip={clip} />
      {lock && <PlantFeet lock />}
    </Skeleton>
  )
}

/** He goes round a tight circle at the wrong speed. With `lock` his feet hold, and step when they must. */
export default function Locked({ lock = true, clip = 'Walk', speed = 0.7 }: Props): ReactElement {
  return (
    <Studio from={[0, 2.4, 4.6]} at={[0, 0.7, 0]} floor={false}>
      <Terrain ground={level} size={4} />
      <Circler lock={lock} clip={clip} speed={speed} />
    </Studio>
  )
}
