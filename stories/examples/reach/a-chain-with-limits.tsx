import { useRef, type ReactElement } from 'react'
import type { Mesh } from 'three'
import { Attach, Reach, Rig, Skeleton } from 'react-three-sinew'
import { Orbiter } from '../../parts/orbiter'
import { Studio } from '../../parts/studio'

interface Props {
  /** In radians. */
  bend?: number
  weight?: number
}

const LINKS = ['base', 'link1', 'link2', 'link3', 'link4', 'link5']
const crane = new Rig({
  bones: [...LINKS, 'tip'].map((name, i) => ({
    name,
    parent: i - 1,
    position: [0, i === 0 ? 0.08 : 0.3, 0],
  })),
})

/** A turntable and five hinges, each of which bends by `bend` at most. */
export default function AChainWithLimits({ bend = 0.8, weight = 1 }: Props): ReactElement {
  const ball = useRef<Mesh>(null)
  const hinge = { axis: [0, 0, 1], min: -bend, max: bend } as const
  const limits = Object.fromEntries(
    LINKS.map((name, i) => [name, i === 0 ? { axis: [0, 1, 0] as const } : hinge]),
  )
  return (
    <Studio at={[0, 0.7, 0]} aspect={1}>
      <Orbiter ref={ball} path={(t) => [1, 0.9 + 0.4 * Math.sin(0.8 * t), 0.6 * Math.sin(0.5 * t)]} />
      <Skeleton rig={crane}>
        <Reach bone="tip" chain={LINKS} limits={limits} target={ball} weight={weight} />
        {LINKS.map((name) => (
          <Attach key={name} bone={name}>
            <mesh position-y={0.14} castShadow>
              <boxGeometry args={[0.07, 0.24, 0.09]} />
              <meshStandardMaterial color="#4f7cff" />
            </mesh>
            <mesh rotation-x={Math.PI / 2} castShadow>
              <cylinderGeometry args={[0.06, 0.06, 0.12]} />
              <meshStandardMaterial color="#27304d" />
            </mesh>
          </Attach>
        ))}
      </Skeleton>
    </Studio>
  )
}
