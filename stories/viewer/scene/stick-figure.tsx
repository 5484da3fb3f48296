import { useFrame } from '@react-three/fiber'
import { useEffect, useMemo, type ReactElement, type RefObject } from 'react'
import type { Character, Model } from 'react-three-sinew'
import { BufferAttribute, BufferGeometry, Matrix4, Vector3 } from 'three'
import { listJoints } from '../rehearse'

const COLOR = '#3d4866'
const matrix = new Matrix4()
const point = new Vector3()

/** A line from each joint to its parent, or to itself where that is no joint. */
function toGeometry(model: Model): BufferGeometry {
  const { parents, size } = model.rig
  const joints = listJoints(model)
  const links = [...joints].flatMap((bone) => [bone, joints.has(parents[bone]) ? parents[bone] : bone])
  const position = new BufferAttribute(new Float32Array(size * 3), 3)
  return new BufferGeometry().setAttribute('position', position).setIndex(links)
}

/** Draws the bones of a model that has nothing else to show, whatever the inspector is set to. */
export function StickFigure(props: { model: Model; character: RefObject<Character | null> }): ReactElement {
  const { model, character } = props
  const { rig } = model
  const geometry = useMemo(() => toGeometry(model), [model])
  useEffect(() => () => geometry.dispose(), [geometry])
  useFrame(() => {
    if (character.current?.rig !== rig) return
    const { position } = geometry.attributes
    for (let bone = 0; bone < rig.size; bone++)
      point
        .setFromMatrixPosition(character.current.boneMatrix(bone, matrix))
        .toArray(position.array, bone * 3)
    position.needsUpdate = true
  })
  return (
    <>
      <lineSegments geometry={geometry} frustumCulled={false}>
        <lineBasicMaterial color={COLOR} />
      </lineSegments>
      <points geometry={geometry} frustumCulled={false}>
        <pointsMaterial color={COLOR} size={4} sizeAttenuation={false} />
      </points>
    </>
  )
}
