import { CapsuleCollider, RigidBody, useBeforePhysicsStep, type RapierRigidBody } from '@react-three/rapier'
import { useRef, type ReactElement, type Ref } from 'react'
import {
  BlendSpace,
  PlantFeet,
  Skeleton,
  SpringBones,
  Transition,
  type Character,
  type Controller,
} from 'react-three-sinew'
import { mannequin, MANNEQUIN_SPEEDS, type MannequinClip } from 'react-three-sinew/mannequin'
import { HitBoxes } from 'react-three-sinew/rapier'
import { Play } from './play'
import { useKeys } from './use-keys'
import { CAPSULE, GROUPS, useWalker } from './walker'

/** A clip that hurts for 0.12 s from `strike`, and that another move may cut short from `cancel` to its end. */
function withWindows(name: MannequinClip, cancel: number, strike?: number) {
  const markers = [{ name: 'cancel', time: cancel, duration: 1 }]
  if (strike) markers.push({ name: 'strike', time: strike, duration: 0.12 })
  return mannequin().clip(name).with({ markers })
}

const LAND = withWindows('Land', 0.18)
const COMBO = [
  { clip: withWindows('Jab', 0.28, 0.12), limb: 'LeftHand' },
  { clip: withWindows('Hook', 0.38, 0.19), limb: 'RightHand' },
  { clip: withWindows('Kick', 0.7, 0.26), limb: 'RightFoot' },
]
const NEXT = { TakeOff: 'Fall', Land: 'move', Jab: 'move', Hook: 'move', Kick: 'move' }
/** In metres a second. */
const JUMP_SPEED = 5
const STILL = { x: 0, z: 0 }

/** Physics moves the capsule, and the animation follows. Nothing here renders while he plays. */
export function Hero({ ref }: { ref: Ref<Character> }): ReactElement {
  const body = useRef<RapierRigidBody>(null)
  const moves = useRef<Transition>(null)
  // The states that have windows. He stands still in these.
  const states = useRef<Record<string, Controller | null>>({})
  const keys = useKeys()
  const walker = useWalker()
  const keep = (name: string) => (state: Controller | null) => void (states.current[name] = state)

  useBeforePhysicsStep(({ timestep }) => {
    if (!body.current || !moves.current) return
    const state = moves.current.current ?? 'move'
    const gait = keys.x || keys.z ? MANNEQUIN_SPEEDS[keys.run ? 'Run' : 'Walk'] : 0
    const canSteer = !states.current[state]
    walker.move(body.current, canSteer ? keys : STILL, canSteer ? gait : 0, timestep)

    if (state === 'Fall' && walker.isGrounded) moves.current.play('Land', { duration: 0.08 })
    else if (state !== 'Fall' && walker.rise < -2) moves.current.play('Fall')
    else if (state === 'move' || states.current[state]?.isOpen('cancel')) {
      const next = (COMBO.findIndex(({ clip }) => clip.name === state) + 1) % COMBO.length
      // On the move there is no time to crouch.
      if (keys.queued === 'jump') moves.current.play('TakeOff', { time: walker.speed > 0.5 ? 0.1 : 0 })
      else if (keys.queued === 'attack') moves.current.play(COMBO[next].clip.name)
      else if (gait > 0 && state !== 'move') moves.current.play('move', { duration: 0.2 })
      keys.queued = undefined
    } else if (walker.rise > 0) keys.queued = undefined // Too long before he lands to count.
  })

  return (
    <RigidBody ref={body} type="kinematicPosition" colliders={false}>
      <CapsuleCollider {...CAPSULE} />
      <Skeleton ref={ref} name="hero" model={mannequin()} castShadow>
        <Transition ref={moves} to="move" duration={0.12} next={NEXT}>
          <BlendSpace name="move" value={() => walker.speed} fade={0.06}>
            <Play clip="Idle" at={0} sync={false} />
            <Play clip="Walk" at={MANNEQUIN_SPEEDS.Walk} />
            <Play clip="Run" at={MANNEQUIN_SPEEDS.Run} />
          </BlendSpace>
          <Play
            name="TakeOff"
            clip="TakeOff"
            loop={false}
            onEvent={({ name }) => name === 'takeoff' && (walker.rise = JUMP_SPEED)}
          />
          <Play name="Fall" clip="Fall" />
          {[LAND, ...COMBO.map(({ clip }) => clip)].map((clip) => (
            <Play key={clip.name} ref={keep(clip.name)} name={clip.name} clip={clip} loop={false} />
          ))}
        </Transition>
        {COMBO.map(({ clip, limb }) => (
          <HitBoxes
            key={limb}
            bones={[limb]}
            overrides={{ [limb]: { shape: { radius: 0.25 } } }}
            enabled={() => !!states.current[clip.name]?.isOpen('strike')}
            collisionGroups={GROUPS.strike}
          />
        ))}
        <PlantFeet lock />
        <SpringBones />
      </Skeleton>
    </RigidBody>
  )
}
