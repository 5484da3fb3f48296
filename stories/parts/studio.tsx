import { Canvas, type CanvasProps } from '@react-three/fiber'
import type { ReactElement, ReactNode } from 'react'

type Point = [number, number, number]

interface StudioProps extends Omit<CanvasProps, 'camera'> {
  /** Where the camera stands. */
  from?: Point
  /** What it looks at. */
  at?: Point
  fov?: number
  /** Half the width of the area in which shadows fall. */
  reach?: number
  floor?: boolean
  /** Scales the lights, for stories that bring their own. */
  brightness?: number
  children?: ReactNode
}

const BACKDROP = '#e9edf5'

/** A lit canvas with a floor, so that each story can show its one idea and nothing else. */
export function Studio(props: StudioProps): ReactElement {
  const {
    from = [1.8, 1.5, 3.8],
    at = [0, 0.9, 0],
    fov = 35,
    reach = 4,
    floor = true,
    brightness = 1,
    children,
    ...canvas
  } = props
  return (
    <Canvas
      shadows="percentage"
      camera={{ position: from, fov }}
      onCreated={({ camera }) => camera.lookAt(...at)}
      style={{ height: '100vh' }}
      {...canvas}
    >
      <color attach="background" args={[BACKDROP]} />
      <hemisphereLight args={['#ffffff', '#b8b0c8', 1.6 * brightness]} />
      <directionalLight
        position={[0.6 * reach, 1.2 * reach, reach]}
        intensity={2 * brightness}
        castShadow
        shadow-mapSize={1024}
        shadow-normalBias={0.03}
        shadow-radius={3}
      >
        <orthographicCamera attach="shadow-camera" args={[-reach, reach, reach, -reach, 0.1, 4 * reach]} />
      </directionalLight>
      {floor && (
        <mesh rotation-x={-Math.PI / 2} receiveShadow>
          <circleGeometry args={[10 * reach]} />
          <shadowMaterial color="#27304d" opacity={0.25} />
        </mesh>
      )}
      {children}
    </Canvas>
  )
}
