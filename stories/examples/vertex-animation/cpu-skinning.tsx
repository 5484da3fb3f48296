import { useFrame } from '@react-three/fiber'
import { useRef, useState, type RefObject, type ReactElement } from 'react'
import { AnimationTrack, Skeleton, type Character } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { BufferAttribute, BufferGeometry } from 'three'
import { Studio } from '../../parts/studio'

interface Props {
  skinning?: 'cpu' | 'gpu'
  clip?: string
}

/** The first mesh's posed vertices, as dots. */
function Dots({ of }: { of: RefObject<Character | null> }): ReactElement {
  const [geometry] = useState(() => new BufferGeometry())
  const lists = useRef<Float32Array[]>([])
  useFrame(() => {
    if (!of.current) return
    lists.current = of.current.vertexPositions(lists.current)
    if (!geometry.attributes.position)
      geometry.setAttribute('position', new BufferAttribute(lists.current[0], 3))
    geometry.attributes.position.needsUpdate = true
  })
  return (
    <points geometry={geometry} position-x={0.65} frustumCulled={false}>
      <pointsMaterial color="#27304d" size={0.02} />
    </points>
  )
}

/** Both ways of skinning give the same picture. The dots are what `vertexPositions()` returns. */
export default function CpuSkinning({ skinning = 'cpu', clip = 'Run' }: Props): ReactElement {
  const character = useRef<Character>(null)
  return (
    <Studio aspect={1}>
      <Skeleton ref={character} model={mannequin()} skinning={skinning} position-x={-0.65} castShadow>
        <AnimationTrack clip={clip} />
      </Skeleton>
      <Dots of={character} />
    </Studio>
  )
}
