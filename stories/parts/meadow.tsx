import { useFrame } from '@react-three/fiber'
import { useRef, type ReactElement } from 'react'
import { MathUtils, Vector3, type Mesh } from 'three'
import { Hero } from './hero'
import { Orbiter } from './orbiter'
import { Sword } from './sword'
import { Terrain } from './terrain'

const hill = (x: number, z: number): number => Math.exp(-(x * x + z * z) / 4)

/** Level ground, with a hill to the right, another beyond, and a hollow to the left. */
export const ground = (x: number, z: number): number =>
  1.1 * hill(x - 3, z) + 0.9 * hill(x + 1, z + 5) - 0.6 * hill(x + 4, z - 1)

const APPLE_SPOT = new Vector3(0, 0.21, 1.6)
const APPLE = (
  <mesh name="apple" castShadow>
    <sphereGeometry args={[0.065]} />
    <meshStandardMaterial color="#e0322f" />
  </mesh>
)

/** The hero's world: hills, a firefly to watch, an apple to pick up, and a camera that follows. */
export function Meadow(): ReactElement {
  const firefly = useRef<Mesh>(null)
  useFrame(({ scene, camera }, delta) => {
    const hero = scene.getObjectByName('hero')?.position
    if (!hero) return
    camera.position.x = MathUtils.damp(camera.position.x, hero.x + 0.8, 4, delta)
    camera.position.y = MathUtils.damp(camera.position.y, hero.y + 2.2, 4, delta)
    camera.position.z = MathUtils.damp(camera.position.z, hero.z + 6.5, 4, delta)
  })
  return (
    <>
      <Terrain ground={ground} size={30} />
      <Orbiter
        ref={firefly}
        path={(t) => [1.5 * Math.cos(0.6 * t), 1.9 + 0.2 * Math.sin(t), 2 + Math.sin(0.6 * t)]}
      />
      <Hero ground={ground} watch={firefly} prop={<Sword />} prize={APPLE} spot={APPLE_SPOT} />
      <mesh position={[APPLE_SPOT.x, APPLE_SPOT.y - 0.16, APPLE_SPOT.z]} castShadow receiveShadow>
        <cylinderGeometry args={[0.1, 0.13, 0.2]} />
        <meshStandardMaterial color="#8a5a2b" />
      </mesh>
    </>
  )
}
