import { useFrame } from '@react-three/fiber'
import type { ReactElement, ReactNode, RefObject } from 'react'
import { useStage } from 'react-three-sinew'
import type { Mesh } from 'three'

interface OrbiterProps {
  ref: RefObject<Mesh | null>
  /** Where it is at a time. */
  path: (seconds: number) => [x: number, y: number, z: number]
  radius?: number
  children?: ReactNode
}

/** A ball that flies along a path, for characters to watch and reach for. */
export function Orbiter({ ref, path, radius = 0.06, children }: OrbiterProps): ReactElement {
  const stage = useStage()
  useFrame(() => ref.current?.position.set(...path(stage.time)))
  return (
    <mesh ref={ref} name="ball" castShadow>
      <sphereGeometry args={[radius]} />
      <meshStandardMaterial color="#ffb020" emissive="#ff7a00" emissiveIntensity={0.4} />
      {children}
    </mesh>
  )
}
