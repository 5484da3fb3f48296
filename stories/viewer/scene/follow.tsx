import { useFrame } from '@react-three/fiber'
import { useRef, type ReactElement, type ReactNode, type RefObject } from 'react'
import type { Character } from 'react-three-sinew'
import { Matrix4, Vector3, type Group } from 'three'

const matrix = new Matrix4()
const point = new Vector3()

interface FollowProps {
  character: RefObject<Character | null>
  bone: number | undefined
  children: ReactNode
}

/** Keeps a bone above the origin. The model moves and not the camera, so that it stays where shadows fall. */
export function Follow({ character, bone, children }: FollowProps): ReactElement {
  const group = useRef<Group>(null)
  useFrame(() => {
    const { current } = character
    point.setScalar(0)
    if (current && bone !== undefined && bone < current.rig.size) {
      current.object.updateMatrix()
      point.setFromMatrixPosition(current.boneMatrix(bone, matrix)).applyMatrix4(current.object.matrix)
    }
    group.current!.position.set(-point.x, 0, -point.z)
  })
  return <group ref={group}>{children}</group>
}
