import { Box3, Vector3, type BufferAttribute, type Mesh } from 'three'
import type { Model } from '../../three/model/model'

/** Around the joints and the rigid meshes at rest, which is near enough to the whole and costs no skinning. */
export function roughBox({ rig, parts }: Model): Box3 {
  const bones = rig.joints.includes(true) ? rig.order.filter((bone) => rig.joints[bone]) : rig.order
  const box = new Box3().setFromPoints(
    Array.from(bones, (bone) => new Vector3().fromArray(rig.restMatrix(bone), 12)),
  )
  for (const { object, skin, rest } of parts) {
    const position = (object as Partial<Mesh>).geometry?.attributes.position as BufferAttribute | undefined
    if (position && !skin) box.union(new Box3().setFromBufferAttribute(position).applyMatrix4(rest))
  }
  return box
}
