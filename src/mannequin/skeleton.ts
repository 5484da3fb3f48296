import { Bone, Vector3 } from 'three'

type Side = 'Left' | 'Right'
type Joint = readonly [parent: string, x: number, y: number, z: number]

// Model-space places in the T-pose, in metres. Every bone rests unrotated, so its axes are the model's.
const TRUNK = {
  Hips: ['', 0, 0.83, 0],
  Spine: ['Hips', 0, 0.91, 0],
  Spine1: ['Spine', 0, 1.01, 0],
  Spine2: ['Spine1', 0, 1.11, 0],
  Neck: ['Spine2', 0, 1.26, 0],
  Head: ['Neck', 0, 1.33, 0],
  HeadTop_End: ['Head', 0, 1.72, 0],
} as const satisfies Record<string, Joint>

const LEFT_SIDE = {
  Eye: ['Head', 0.04, 1.475, 0.02],
  Shoulder: ['Spine2', 0.05, 1.2, 0],
  Arm: ['Shoulder', 0.165, 1.19, 0],
  ForeArm: ['Arm', 0.395, 1.19, 0],
  Hand: ['ForeArm', 0.61, 1.19, 0],
  HandThumb1: ['Hand', 0.645, 1.184, 0.03],
  HandThumb2: ['HandThumb1', 0.669, 1.184, 0.063],
  HandMiddle1: ['Hand', 0.705, 1.19, 0],
  HandMiddle2: ['HandMiddle1', 0.742, 1.19, 0],
  UpLeg: ['Hips', 0.088, 0.78, 0],
  Leg: ['UpLeg', 0.088, 0.44, 0],
  Foot: ['Leg', 0.088, 0.1, 0],
  ToeBase: ['Foot', 0.088, 0.02, 0.11],
  Toe_End: ['ToeBase', 0.088, 0.02, 0.195],
} as const satisfies Record<string, Joint>

/** What swings: the hat's bobble and the hood's cords. No clip moves them. */
const LOOSE = {
  // It turns about the middle of the head, so that it keeps to the hat's surface.
  Bobble: ['Head', 0, 1.48, 0],
  Bobble_End: ['Bobble', 0, 1.71, -0.097],
  LeftCord1: ['Spine2', 0.04, 1.225, 0.099],
  LeftCord2: ['LeftCord1', 0.04, 1.185, 0.118],
  LeftCord_End: ['LeftCord2', 0.04, 1.135, 0.134],
  RightCord1: ['Spine2', -0.04, 1.225, 0.099],
  RightCord2: ['RightCord1', -0.04, 1.185, 0.118],
  RightCord_End: ['RightCord2', -0.04, 1.135, 0.134],
} as const satisfies Record<string, Joint>

/** The names of the mannequin's bones: Mixamo's, with no prefix, and those of its bobble and cords. */
export type MannequinBone = keyof typeof TRUNK | `${Side}${keyof typeof LEFT_SIDE}` | keyof typeof LOOSE

export const isLoose = (name: string): name is keyof typeof LOOSE => name in LOOSE

function jointOf(name: MannequinBone): Joint {
  if (isLoose(name)) return LOOSE[name]
  if (name in TRUNK) return TRUNK[name as keyof typeof TRUNK]
  const side = name.startsWith('Left') ? 'Left' : 'Right'
  const [parent, x, y, z] = LEFT_SIDE[name.slice(side.length) as keyof typeof LEFT_SIDE]
  return [parent in TRUNK ? parent : side + parent, side === 'Left' ? x : -x, y, z]
}

/** Every bone, parents first, in the order of the skin's indices. */
export function boneNames(): MannequinBone[] {
  const sides = ['Left', 'Right'].flatMap((side) => Object.keys(LEFT_SIDE).map((part) => side + part))
  return [...Object.keys(TRUNK), ...sides, ...Object.keys(LOOSE)] as MannequinBone[]
}

/** The same bone on the other side of the body. */
export function opposite(name: MannequinBone): MannequinBone {
  return name.replace(/Left|Right/, (side) => (side === 'Left' ? 'Right' : 'Left')) as MannequinBone
}

/** Where a bone rests, in model space. */
export function restPosition(name: MannequinBone): Vector3 {
  const [, x, y, z] = jointOf(name)
  return new Vector3(x, y, z)
}

/** The linked bones in the order of {@link boneNames}. The first is the root. */
export function createBones(): Bone[] {
  const bones = new Map<string, Bone>()
  for (const name of boneNames()) {
    const bone = new Bone()
    bone.name = name
    bone.position.copy(restPosition(name))
    const parent = bones.get(jointOf(name)[0])
    if (parent) {
      bone.position.sub(restPosition(parent.name as MannequinBone))
      parent.add(bone)
    }
    bones.set(name, bone)
  }
  return [...bones.values()]
}
