import {
  AnimationClip,
  Bone,
  BufferAttribute,
  CylinderGeometry,
  Group,
  Matrix3,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  Vector3,
  VectorKeyframeTrack,
  type Material,
} from 'three'

const JOINTS = 12

/** Where the clip "Bend" has a joint at time 1. Each goes another way, so every weight shows. */
const shift = (joint: number) => new Vector3(joint < 4 ? -0.9 : joint < 8 ? 1.2 : -4, 0, Math.sin(joint) / 3)
const turn = (joint: number) => new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), (joint - 5) / 9)

/** The higher joints weigh less, and less still near the ground. */
function weightsAt(y: number, count: number) {
  const weights = Array.from({ length: count }, (_, joint) => (0.5 + y * 0.22) ** joint)
  const sum = weights.reduce((a, b) => a + b)
  return weights.map((weight) => weight / sum)
}

const tube = () => new CylinderGeometry(0.25, 0.25, 2, 12, 8).translate(0, 1, 0)

/** An upright tube with `count` weights on each vertex, listed lightest first. */
export function column(count: number, material: Material = new MeshLambertMaterial({ color: 'tomato' })) {
  const geometry = tube()
  const { position } = geometry.attributes
  for (let set = 0; set < count / 4; set++) {
    const joints = new BufferAttribute(new Uint16Array(position.count * 4), 4)
    const weights = new BufferAttribute(new Float32Array(position.count * 4), 4)
    for (let at = 0; at < position.count * 4; at++) {
      const joint = count - 1 - set * 4 - (at % 4)
      joints.array[at] = joint
      weights.array[at] = weightsAt(position.getY(at >> 2), count)[joint]
    }
    geometry.setAttribute(set ? `joints_${set}` : 'skinIndex', joints)
    geometry.setAttribute(set ? `weights_${set}` : 'skinWeight', weights)
  }
  const bones = Array.from({ length: JOINTS }, (_, i) => Object.assign(new Bone(), { name: `joint${i}` }))
  const mesh = Object.assign(new SkinnedMesh(geometry, material), { name: 'column' })
  const scene = new Group().add(mesh, ...bones)
  mesh.bind(new Skeleton(bones))
  const tracks = bones.flatMap(({ name }, i) => [
    new VectorKeyframeTrack(`${name}.position`, [0, 1], [0, 0, 0, ...shift(i)]),
    new QuaternionKeyframeTrack(`${name}.quaternion`, [0, 1], [0, 0, 0, 1, ...turn(i)]),
  ])
  return { scene, mesh, animations: [new AnimationClip('Bend', 2, tracks)] }
}

/** A plain mesh in the shape that the heaviest `kept` of `count` weights give at time 1, by arithmetic. */
export function bentColumn(count: number, material: Material, kept = count) {
  const geometry = tube()
  const { position, normal } = geometry.attributes
  for (let vertex = 0; vertex < position.count; vertex++) {
    const weights = weightsAt(position.getY(vertex), count).slice(0, kept)
    const total = weights.reduce((a, b) => a + b)
    const blend = new Matrix4().multiplyScalar(0)
    weights.forEach((weight, joint) => {
      const { elements } = new Matrix4().compose(shift(joint), turn(joint), new Vector3(1, 1, 1))
      elements.forEach((value, i) => (blend.elements[i] += (value * weight) / total))
    })
    const point = new Vector3().fromBufferAttribute(position, vertex).applyMatrix4(blend)
    const facing = new Vector3().fromBufferAttribute(normal, vertex)
    facing.applyMatrix3(new Matrix3().setFromMatrix4(blend)).normalize()
    position.setXYZ(vertex, point.x, point.y, point.z)
    normal.setXYZ(vertex, facing.x, facing.y, facing.z)
  }
  return Object.assign(new Mesh(geometry, material), { castShadow: true })
}
