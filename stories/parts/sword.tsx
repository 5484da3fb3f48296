import type { ReactElement } from 'react'

/** A wooden sword. Its grip is at the origin, and it points along +Z. */
export function Sword(): ReactElement {
  return (
    <group name="sword">
      <mesh position-z={0.33} castShadow>
        <boxGeometry args={[0.055, 0.016, 0.5]} />
        <meshStandardMaterial color="#e6c28a" />
      </mesh>
      <mesh position-z={0.075} castShadow>
        <boxGeometry args={[0.16, 0.03, 0.025]} />
        <meshStandardMaterial color="#8a5a2b" />
      </mesh>
      <mesh castShadow>
        <boxGeometry args={[0.03, 0.03, 0.15]} />
        <meshStandardMaterial color="#8a5a2b" />
      </mesh>
    </group>
  )
}
