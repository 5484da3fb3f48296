import { toModel, type Model } from 'react-three-sinew/three'
import {
  AnimationClip,
  Bone,
  BoxGeometry,
  CapsuleGeometry,
  Euler,
  Group,
  Mesh,
  MeshStandardMaterial,
  Quaternion,
  QuaternionKeyframeTrack,
  SphereGeometry,
  type BufferGeometry,
  type Object3D,
} from 'three'

type Triple = [number, number, number]

const shell = new MeshStandardMaterial({ color: '#f2b134', roughness: 0.45 })
const steel = new MeshStandardMaterial({ color: '#39415c', roughness: 0.6 })
const lamp = new MeshStandardMaterial({ color: '#7df3ff', emissive: '#3ad7ef' })

function addBone(parent: Object3D, name: string, position: Triple): Bone {
  const bone = Object.assign(new Bone(), { name })
  bone.position.set(...position)
  parent.add(bone)
  return bone
}

function addPart(
  bone: Bone,
  geometry: BufferGeometry,
  material: MeshStandardMaterial,
  position: Triple,
): void {
  bone.add(new Mesh(geometry.translate(...position), material))
}

/** A joint and a rod, which runs down the bone's Y axis. */
function addLimb(parent: Bone, name: string, position: Triple, length: number, radius: number): Bone {
  const bone = addBone(parent, name, position)
  addPart(bone, new SphereGeometry(radius * 1.1), steel, [0, 0, 0])
  addPart(bone, new CapsuleGeometry(radius, length - 3 * radius, 6, 16), shell, [0, -length / 2, 0])
  return bone
}

/** A rotation track through angles in radians, a second apart, that ends where it began. */
function swing(bone: string, ...angles: Triple[]): QuaternionKeyframeTrack {
  const keys = [...angles, angles[0]].map((each) => new Quaternion().setFromEuler(new Euler(...each)))
  return new QuaternionKeyframeTrack(
    `${bone}.quaternion`,
    [...keys.keys()],
    keys.flatMap((key) => key.toArray()),
  )
}

/** Unlike the mannequin in every way: Unreal's names, centimetres, an A-pose, one spine bone and no toes. */
export function robot(): Model {
  const scene = new Group()
  scene.scale.setScalar(0.01)
  const pelvis = addBone(scene, 'pelvis', [0, 120, 0])
  const spine = addBone(pelvis, 'spine_01', [0, 10, 0])
  const head = addBone(spine, 'head', [0, 44, 0])
  addPart(pelvis, new BoxGeometry(26, 12, 17), steel, [0, 0, 0])
  addPart(spine, new SphereGeometry(8), steel, [0, 0, 0])
  addPart(spine, new BoxGeometry(40, 34, 26), shell, [0, 22, 0])
  addPart(head, new SphereGeometry(6), steel, [0, -2, 0])
  addPart(head, new BoxGeometry(26, 19, 22), shell, [0, 11, 0])
  addPart(head, new BoxGeometry(21, 9, 2), steel, [0, 12, 11])

  for (const [side, x] of [
    ['l', 1],
    ['r', -1],
  ] as const) {
    addPart(head, new SphereGeometry(2.5), lamp, [5 * x, 12, 12])
    const upperArm = addLimb(spine, `upperarm_${side}`, [26 * x, 33, 0], 36, 4.5)
    upperArm.rotation.z = 0.7 * x
    const lowerArm = addLimb(upperArm, `lowerarm_${side}`, [0, -36, 0], 34, 4)
    addPart(addBone(lowerArm, `hand_${side}`, [0, -34, 0]), new BoxGeometry(5, 13, 10), steel, [0, -5, 0])
    const thigh = addLimb(pelvis, `thigh_${side}`, [12 * x, -7, 0], 50, 5.5)
    const calf = addLimb(thigh, `calf_${side}`, [0, -50, 0], 55, 4.5)
    addPart(addBone(calf, `foot_${side}`, [0, -55, 0]), new BoxGeometry(12, 9, 27), steel, [0, -3.5, 6])
  }

  const sideBends = new AnimationClip('SideBends', 2, [
    swing('spine_01', [0, 0, 0.35], [0, 0, -0.35]),
    swing('upperarm_l', [0, 0, 0.7], [0, 0, 2.7]),
    swing('upperarm_r', [0, 0, -2.7], [0, 0, -0.7]),
    swing('lowerarm_l', [-0.6, 0, 0], [0, 0, 0.5]),
    swing('lowerarm_r', [0, 0, -0.5], [-0.6, 0, 0]),
  ])
  return toModel({ scene, animations: [sideBends] })
}
