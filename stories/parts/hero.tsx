import { useFrame } from '@react-three/fiber'
import { useEffect, useRef, useState, type ReactElement, type RefObject } from 'react'
import { MathUtils, Vector3, type Object3D } from 'three'
import {
  AnimationTrack,
  Attach,
  BlendSpace,
  Bone,
  Controller,
  Layer,
  LookAt,
  PlantFeet,
  Reach,
  Skeleton,
  Transition,
  type Character,
  type ControllerProps,
} from 'react-three-sinew'
import { mannequin, MANNEQUIN_SPEEDS } from 'react-three-sinew/mannequin'

interface HeroProps {
  ground: (x: number, z: number) => number
  watch: RefObject<Object3D | null>
  /** What he holds from the start, and what waits at `spot` to be picked up. */
  prop: ReactElement
  prize: ReactElement
  spot: Vector3
}

const Play = ({ clip, ...props }: ControllerProps & { clip: string }): ReactElement => (
  <Controller {...props}>
    <AnimationTrack clip={clip} />
  </Controller>
)

export function Hero({ ground, watch, prop, prize, spot }: HeroProps): ReactElement {
  const hero = useRef<Character>(null)
  const body = useRef<Transition>(null)
  const arms = useRef<Transition>(null)
  const pickUp = useRef<Controller>(null)
  const speed = useRef(0)
  const [keys] = useState(() => new Set<string>())
  const [wrist] = useState(() => new Vector3())
  const [held, setHeld] = useState(false)

  const isStooping = (): boolean => body.current?.current === 'pickUp'
  // The hand is drawn to the prize around the clip's "grab" marker, at 0.65 s.
  const grip = (): number =>
    isStooping() ? 1 - MathUtils.smoothstep(Math.abs(pickUp.current!.time - 0.65), 0.05, 0.4) : 0
  const onPickUp: ControllerProps['onEvent'] = ({ name }) => name === 'grab' && setHeld(true)

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.type === 'keyup') return void keys.delete(event.code)
      keys.add(event.code)
      if (event.code === 'Space') event.preventDefault()
      if (event.repeat || !hero.current || body.current?.current !== 'move') return
      const near = hero.current.object.position.distanceTo(spot) < 1
      if (event.code === 'Space') body.current.play('jump')
      if (event.code === 'KeyF') arms.current?.play('punch')
      if (event.code === 'KeyE' && near && !held) body.current.play('pickUp')
    }
    const listening = new AbortController()
    addEventListener('keydown', onKey, listening)
    addEventListener('keyup', onKey, listening)
    addEventListener('blur', () => keys.clear(), listening)
    return () => listening.abort()
  }, [keys, spot, held])

  useFrame((_, delta) => {
    if (!hero.current) return
    const { position, rotation, quaternion } = hero.current.object
    const stooping = isStooping()
    const x = stooping ? spot.x - position.x : Number(keys.has('KeyD')) - Number(keys.has('KeyA'))
    const z = stooping ? spot.z - position.z : Number(keys.has('KeyS')) - Number(keys.has('KeyW'))
    const gait = MANNEQUIN_SPEEDS[keys.has('ShiftLeft') || keys.has('ShiftRight') ? 'Run' : 'Walk']
    // To pick the prize up, he steps to an arm's length from it.
    const wanted = stooping ? 5 * (Math.hypot(x, z) - 0.4) : x || z ? gait : 0
    const turn = x || z ? Math.atan2(x, z) - rotation.y : 0
    rotation.y += Math.atan2(Math.sin(turn), Math.cos(turn)) * (1 - Math.exp(-10 * delta))
    speed.current = MathUtils.damp(speed.current, wanted, stooping ? 20 : 8, delta)
    hero.current.object.translateZ(speed.current * Math.min(delta, 0.1))
    position.y = ground(position.x, position.z)
    wrist.set(-0.055, 0.07, -0.04).applyQuaternion(quaternion).add(spot)
  })

  return (
    <>
      <Skeleton ref={hero} name="hero" model={mannequin()} castShadow>
        <Transition ref={body} to="move" duration={0.2}>
          <BlendSpace name="move" value={speed}>
            <Play clip="Idle" at={0} sync={false} />
            <Play clip="Walk" at={MANNEQUIN_SPEEDS.Walk} />
            <Play clip="Run" at={MANNEQUIN_SPEEDS.Run} />
          </BlendSpace>
          <Play clip="Jump" name="jump" loop={false} offset={0.15} speed={1.3} />
          <Play clip="PickUp" name="pickUp" ref={pickUp} loop={false} onEvent={onPickUp} />
        </Transition>
        <Layer mask={{ from: 'Spine' }}>
          <Transition ref={arms} duration={0.12}>
            <Play clip="Punch" name="punch" loop={false} />
          </Transition>
        </Layer>
        <PlantFeet ground={ground} />
        <LookAt target={watch} weight={() => (isStooping() ? 0 : 1)} fade={0.3} />
        <Reach bone="RightHand" target={wrist} weight={grip} />
        <Bone name="LeftHandMiddle1" rotation={[0, 0, -1.3]} />
        <Bone name="LeftHandMiddle2" rotation={[0, 0, -1.5]} />
        <Attach bone="LeftHand" position={[0.085, -0.03, 0]} rotation-x={-0.8}>
          {prop}
        </Attach>
        <Attach bone="RightHand" position={[-0.08, -0.06, 0]}>
          {held && prize}
        </Attach>
      </Skeleton>
      <group position={spot}>{!held && prize}</group>
    </>
  )
}
