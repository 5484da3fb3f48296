import type { ReactElement } from 'react'

const BUOYS = Array.from({ length: 48 }, (_, i) => (i / 48) * 2 * Math.PI)

/** Water at y = 0 over a tiled floor, with a ring of buoys to swim round. */
export function Pool(): ReactElement {
  return (
    <>
      <fog attach="fog" args={['#e9edf5', 9, 26]} />
      <mesh rotation-x={-Math.PI / 2}>
        <circleGeometry args={[40]} />
        <meshBasicMaterial color="#2fb4e9" transparent opacity={0.5} />
      </mesh>
      <gridHelper args={[60, 100, '#5c8fc0', '#5c8fc0']} position-y={-1.2} />
      {BUOYS.map((angle, i) => (
        <mesh key={i} position={[1.8 * Math.sin(angle), 0, 1.8 * Math.cos(angle)]}>
          <sphereGeometry args={[0.09, 16, 8]} />
          <meshStandardMaterial color={i % 6 < 3 ? 'tomato' : 'white'} />
        </mesh>
      ))}
    </>
  )
}
