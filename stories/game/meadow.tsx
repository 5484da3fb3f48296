import { useFrame } from '@react-three/fiber'
import { CuboidCollider, Physics, RigidBody } from '@react-three/rapier'
import { useRef, type ReactElement } from 'react'
import { Vector3, type DirectionalLight } from 'three'
import type { Character } from 'react-three-sinew'
import { Enemy } from './enemy'
import { Hero } from './hero'
import { Terrain } from '../parts/terrain'

type Triple = [number, number, number]

/** Half the width of the world. */
const EDGE = 10
const CRATES: { position: Triple; size: Triple }[] = [
  { position: [-3.5, 0.3, 0], size: [2, 0.6, 2] },
  { position: [-3.5, 0.6, -2], size: [2, 1.2, 2] },
  { position: [4.5, 0.5, 2.5], size: [1, 1, 1] },
  { position: [5, 1, -5], size: [3, 2, 1] },
]
const ENEMIES: Triple[] = [
  [2.5, 0, 0],
  [-1.3, 0, -3.5],
  [1.8, 0, -4],
]
const CAMERA = new Vector3(0, 3.2, 7.5)
const SUN = new Vector3(5, 10, 7)
const level = (): number => 0
const place = new Vector3()

/** The hero's world: a hedged field with crates and enemies, and a camera and a shadow that follow him. */
export function Meadow(): ReactElement {
  const hero = useRef<Character>(null)
  const sun = useRef<DirectionalLight>(null)
  useFrame(({ camera }, delta) => {
    if (!hero.current || !sun.current) return
    const { target, position } = sun.current
    target.position.lerp(hero.current.object.getWorldPosition(place), 1 - Math.exp(-5 * delta))
    target.updateMatrixWorld()
    position.addVectors(target.position, SUN)
    camera.position.addVectors(target.position, CAMERA)
    camera.lookAt(place.copy(target.position).setY(target.position.y + 0.9))
  })

  return (
    <Physics>
      <color attach="background" args={['#dbe9f7']} />
      <hemisphereLight args={['#ffffff', '#b8b0c8', 1.6]} />
      <directionalLight ref={sun} intensity={2} castShadow shadow-mapSize={2048} shadow-normalBias={0.03}>
        <orthographicCamera attach="shadow-camera" args={[-10, 10, 10, -10, 0.1, 30]} />
      </directionalLight>

      <Terrain ground={level} size={2 * EDGE} />
      <CuboidCollider args={[EDGE, 1, EDGE]} position={[0, -1, 0]} />
      {[0, 1, 2, 3].map((side) => (
        <group key={side} rotation-y={(side * Math.PI) / 2}>
          {/* The wall is far higher than the hedge that shows it, so that nobody jumps out. */}
          <CuboidCollider args={[EDGE + 1, 5, 0.4]} position={[0, 4, EDGE + 0.4]} />
          <mesh position={[0.4, 0.4, EDGE + 0.4]} castShadow receiveShadow>
            <boxGeometry args={[2 * EDGE + 0.8, 0.8, 0.8]} />
            <meshStandardMaterial color="#4d8a55" />
          </mesh>
        </group>
      ))}
      <RigidBody type="fixed" colliders="cuboid">
        {CRATES.map(({ position, size }, i) => (
          <mesh key={i} position={position} castShadow receiveShadow>
            <boxGeometry args={size} />
            <meshStandardMaterial color="#c99a5b" />
          </mesh>
        ))}
      </RigidBody>

      <Hero ref={hero} />
      {ENEMIES.map((position, i) => (
        <Enemy key={i} name={`enemy ${i}`} position={position} hero={hero} />
      ))}
    </Physics>
  )
}
