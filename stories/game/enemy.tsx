import { useFrame } from '@react-three/fiber'
import { CapsuleCollider } from '@react-three/rapier'
import { useRef, useState, type ReactElement, type RefObject } from 'react'
import { Color, Vector3 } from 'three'
import {
  Part,
  PlantFeet,
  PoseBlend,
  Skeleton,
  Transition,
  type Character,
  type Controller,
} from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { boneOf, HitBoxes, Ragdoll, type Hit } from 'react-three-sinew/rapier'
import { Play } from './play'
import { CAPSULE, GROUPS, turnTowards } from './walker'

interface EnemyProps {
  name: string
  position: [number, number, number]
  hero: RefObject<Character | null>
}

// One blow touches several hit boxes, and must count once.
const FLINCH = mannequin()
  .clip('Flinch')
  .with({ markers: [{ name: 'immune', time: 0, duration: 0.2 }] })
const FROST = new Color(0.4, 1.2, 2.8)
const way = new Vector3()

/** Faces the hero, flinches twice, falls at the third blow, and gets up from where he lies. */
export function Enemy({ hero, ...props }: EnemyProps): ReactElement {
  const self = useRef<Character>(null)
  const moves = useRef<Transition>(null)
  const flinch = useRef<Controller>(null)
  const ragdoll = useRef<Ragdoll>(null)
  const blows = useRef(0)
  const [phase, setPhase] = useState<'standing' | 'down' | 'rising'>('standing')
  const isStanding = phase === 'standing'

  useFrame((_, delta) => {
    if (!hero.current || !self.current || !isStanding) return
    hero.current.object.getWorldPosition(way).sub(self.current.object.position)
    turnTowards(self.current.object, way.x, way.z, 2 * delta)
  })

  const onHit = ({ other }: Hit): void => {
    const attacker = boneOf(other.collider)?.character
    if (!attacker || flinch.current?.isOpen('immune')) return
    moves.current?.play('flinch', { duration: 0.05 })
    if (++blows.current % 3 > 0) return
    ragdoll.current?.applyImpulse(
      'chest',
      attacker.object.getWorldDirection(way).setY(0.4).multiplyScalar(170),
    )
    setPhase('down')
  }
  const getUp = ({ faceUp }: { faceUp: boolean }): void => {
    moves.current?.play(faceUp ? 'GetUpBack' : 'GetUpFront', { duration: 0 })
    setPhase('rising')
  }

  return (
    <Skeleton ref={self} model={mannequin()} castShadow {...props}>
      <Part name="Body" material-color={FROST} />
      <Part name="Face" material-color={FROST} />
      <PoseBlend weights={isStanding ? { angry: 1 } : { sad: 1 }} />
      <Transition ref={moves} to="idle">
        <Play name="idle" clip="Idle" />
        <Play name="flinch" ref={flinch} clip={FLINCH} loop={false} />
        {['GetUpBack', 'GetUpFront'].map((clip) => (
          <Play key={clip} name={clip} clip={clip} loop={false} onEnd={() => setPhase('standing')} />
        ))}
      </Transition>
      <PlantFeet lock weight={Number(isStanding)} fade={0.2} />
      <HitBoxes
        bones={['hips', 'chest', 'head']}
        enabled={isStanding}
        onHit={onHit}
        collisionGroups={GROUPS.target}
      />
      <Ragdoll ref={ragdoll} active={phase === 'down'} onRest={getUp} collisionGroups={GROUPS.ragdoll} />
      {isStanding && <CapsuleCollider {...CAPSULE} />}
    </Skeleton>
  )
}
