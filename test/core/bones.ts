import { Matrix4, Quaternion, Vector3 } from 'three'
import { Clip, Rig, Skeleton } from 'react-three-sinew/core'

/** A skeleton of sibling bones at the origin. */
export const skeletonOf = (names = ['bone'], director?) =>
  new Skeleton(new Rig({ bones: names.map((name) => ({ name })) }), director)

export const clipOf = (...channels) => new Clip({ channels })

/** A channel that holds one value. */
export const holding = (property, values, target = 'bone') => ({
  target,
  property,
  sequence: { times: [0], values },
})

export function localOf(skeleton, bone = 'bone') {
  const [position, quaternion, scale] = [new Vector3(), new Quaternion(), new Vector3()]
  skeleton.localMatrix(bone, new Matrix4()).decompose(position, quaternion, scale)
  return { position: position.toArray(), quaternion: quaternion.toArray(), scale: scale.toArray() }
}
