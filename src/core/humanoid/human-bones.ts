type Finger = 'Index' | 'Middle' | 'Ring' | 'Little'
type SidedBone =
  | 'Eye'
  | 'Shoulder'
  | `${'Upper' | 'Lower'}${'Arm' | 'Leg'}`
  | 'Hand'
  | 'Foot'
  | 'Toes'
  | `Thumb${'Metacarpal' | 'Proximal' | 'Distal'}`
  | `${Finger}${'Proximal' | 'Intermediate' | 'Distal'}`

/** A part of a humanoid, by its name in VRM 1.0: `hips`, `leftUpperArm`, `rightIndexProximal`. */
export type HumanBone =
  'hips' | 'spine' | 'chest' | 'upperChest' | 'neck' | 'head' | 'jaw' | `${'left' | 'right'}${SidedBone}`

/** Which bone plays which part, by the bone's name or index. */
export type HumanBones = Readonly<Partial<Record<HumanBone, string | number>>>

export const SIDES = ['left', 'right'] as const
export const FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'] as const

/** A finger's three parts, from the hand outwards. */
export function fingerParts(side: string, finger: string): HumanBone[] {
  const joints = finger === 'Thumb' ? ['Metacarpal', 'Proximal'] : ['Proximal', 'Intermediate']
  return [...joints, 'Distal'].map((joint) => (side + finger + joint) as HumanBone)
}

function listParts(): Map<HumanBone, HumanBone | undefined> {
  const parents = new Map<HumanBone, HumanBone | undefined>()
  const chain = (from: HumanBone | undefined, parts: string[], side = ''): void => {
    for (const part of parts.map((each) => (side + each) as HumanBone)) {
      parents.set(part, from)
      from = part
    }
  }
  chain(undefined, ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head', 'jaw'])
  for (const side of SIDES) {
    chain('head', ['Eye'], side)
    chain('hips', ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'], side)
    chain('upperChest', ['Shoulder', 'UpperArm', 'LowerArm', 'Hand'], side)
    for (const finger of FINGERS) chain(`${side}Hand`, fingerParts(side, finger))
  }
  return parents
}

/** Every part and the part that it hangs from, parents first. */
export const PARENT_PARTS: ReadonlyMap<HumanBone, HumanBone | undefined> = /* @__PURE__ */ listParts()

/** Whether `part` is `top`, or hangs from it however far down. */
export const hangsFrom = (part: HumanBone | undefined, top: HumanBone): boolean =>
  !!part && (part === top || hangsFrom(PARENT_PARTS.get(part), top))
