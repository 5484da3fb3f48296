import type { ModelFile } from './legacy-files'

type Limb = [name: string, offset: string, ...children: Limb[]]

/** Joints that each hang on the one before. */
function chain([name, offset]: Limb, ...rest: Limb[]): Limb {
  return rest.length > 0 ? [name, offset, chain(rest[0], ...rest.slice(1))] : [name, offset]
}

const arm = (side: string, x: number): Limb =>
  chain(
    [`${side}Shoulder`, `${4 * x} 14 0`],
    [`${side}Arm`, `${14 * x} 0 0`],
    [`${side}ForeArm`, `${28 * x} 0 0`],
    [`${side}Hand`, `${25 * x} 0 0`],
  )

const leg = (side: string, x: number): Limb =>
  chain(
    [`${side}UpLeg`, `${9 * x} -5 0`],
    [`${side}Leg`, '0 -43 0'],
    [`${side}Foot`, '0 -42 0'],
    [`${side}ToeBase`, '0 -7 13'],
  )

const HEAD = chain(['Neck', '0 18 0'], ['Head', '0 10 0'])
const TRUNK: Limb = ['Spine', '0 10 0', ['Spine1', '0 20 0', HEAD, arm('Left', 1), arm('Right', -1)]]
const BODY: Limb = ['Hips', '0 0 0', TRUNK, leg('Left', 1), leg('Right', -1)]

function toLines([name, offset, ...children]: Limb, isRoot = false): string[] {
  return [
    `${isRoot ? 'ROOT' : 'JOINT'} ${name}`,
    '{',
    `OFFSET ${offset}`,
    `CHANNELS ${isRoot ? '6 Xposition Yposition Zposition' : 3} Zrotation Yrotation Xrotation`,
    ...(children.length > 0
      ? children.flatMap((child) => toLines(child))
      : ['End Site', '{', 'OFFSET 0 0 3', '}']),
    '}',
  ]
}

/** A BVH file of a humanoid that travels and sways every joint, at 30 frames a second. */
export function writeCapture(minutes: number): ModelFile {
  const hierarchy = toLines(BODY, true)
  const angles = 3 * hierarchy.filter((line) => line.startsWith('CHANNELS')).length
  const frames = Array.from({ length: minutes * 1800 }, (_, frame) => {
    const turns = Array.from({ length: angles }, (_, i) => 15 * Math.sin(frame * (0.1 + i / 1000) + i))
    return [0, 97, frame * 4, ...turns].map((value) => value.toFixed(4)).join(' ')
  })
  const header = ['MOTION', `Frames: ${frames.length}`, 'Frame Time: 0.0333333']
  const text = ['HIERARCHY', ...hierarchy, ...header, ...frames, ''].join('\n')
  return { name: `${minutes} min of BVH`, bytes: new TextEncoder().encode(text) }
}
