import { Canvas, useThree, type CanvasProps } from '@react-three/fiber'
import { useLayoutEffect, type ReactElement, type ReactNode } from 'react'

interface StudioProps extends Omit<CanvasProps, 'camera'> {
  /** Where the camera stands. */
  from?: [x: number, y: number, z: number]
  /** What it looks at. */
  at?: [x: number, y: number, z: number]
  fov?: number
  /** The scene's width over its height. In a narrower canvas the camera zooms out. */
  aspect?: number
  /** Half the width of the area in which shadows fall. */
  reach?: number
  floor?: boolean
  /** Scales the lights, for stories that bring their own. */
  brightness?: number
  children?: ReactNode
}

function KeepInView({ aspect }: { aspect: number }): null {
  const { camera, size, invalidate } = useThree()
  useLayoutEffect(() => {
    camera.zoom = Math.min(1, size.width / size.height / aspect)
    camera.updateProjectionMatrix()
    invalidate()
  }, [camera, size, aspect, invalidate])
  return null
}

/** A lit canvas with a floor, on which the examples stand. */
export function Studio(props: StudioProps): ReactElement {
  const {
    from = [1.8, 1.5, 3.8],
    at = [0, 0.9, 0],
    fov = 35,
    aspect = 0.8,
    reach = 4,
    floor = true,
    brightness = 1,
    style,
    children,
    ...canvas
  } = props
  return (
    <Canvas
      shadows="percentage"
      camera={{ position: from, fov }}
      onCreated={({ camera }) => camera.lookAt(...at)}
      // WebGPU would tone-map a scene's own background, and so grey it.
      style={{ height: '100vh', background: '#e9edf5', ...style }}
      {...canvas}
    >
      <KeepInView aspect={aspect} />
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
