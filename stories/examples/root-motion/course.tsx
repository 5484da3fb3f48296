import { travelling } from '../../parts/travelling'

export const RADIUS = 1.6
export const walk = travelling('Walk', RADIUS)
export const run = travelling('Run', RADIUS)

export const track = (
  <mesh rotation-x={-Math.PI / 2} position-y={-0.002}>
    <ringGeometry args={[RADIUS - 0.3, RADIUS + 0.3, 96]} />
    <meshBasicMaterial color="#cdd6ea" />
  </mesh>
)
