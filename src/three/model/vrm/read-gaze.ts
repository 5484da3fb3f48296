import { Vector3, type Object3D } from 'three'
import type { GazeRanges, RangeMap } from '../../../core/constraints/gaze-ranges'
import type { IndexOf } from '../model'
import {
  areNumbers,
  extensionsOf,
  fieldsOf,
  isFields,
  isNumber,
  quote,
  type Fields,
  type VrmFile,
} from './fields'

const RADIANS = Math.PI / 180
const SIDES = ['HorizontalInner', 'HorizontalOuter', 'VerticalDown', 'VerticalUp']

/** Whether a 0.x curve, whose keys are a time, a value and two slopes each, is the line from 0 to 1. */
function isStraight(curve: unknown): boolean {
  if (!areNumbers(curve, 0)) return curve === undefined
  const near = (a: number, b: number): boolean => Math.abs(a - b) < 1e-3
  const isOnLine = (at: number): boolean =>
    near(curve[at], curve[at + 1]) &&
    (at === 0 || near(curve[at + 2], 1)) &&
    (at + 4 >= curve.length || near(curve[at + 3], 1))
  return curve.every((_, at) => at % 4 > 0 || isOnLine(at))
}

/** A 0.x file's gaze in 1.0's form. */
function upgrade(firstPerson: Fields, { leaveOut, nodes }: VrmFile, head: Object3D): Fields {
  const { x = 0, y = 0.06, z = 0 } = fieldsOf(firstPerson, 'firstPersonBoneOffset')
  const { lookAtTypeName: type = 'Bone', firstPersonBone } = firstPerson
  const maps = SIDES.map((side) => [side, fieldsOf(firstPerson, `lookAt${side}`)] as const)
  const bent = maps.filter(([, { curve }]) => !isStraight(curve)).map(([side]) => `lookAt${side}`)
  if (bent.length > 0)
    leaveOut(`the curve of ${bent.join(' and ')}`, 'the eyes follow a straight line, as in VRM 1.0')
  if ((nodes.get(firstPersonBone)?.object ?? head) !== head) leaveOut('firstPersonBone', 'the head is used')
  return {
    type: type === 'Bone' ? 'bone' : type === 'BlendShape' ? 'expression' : type,
    offsetFromHeadBone: [x, y, isNumber(z) ? -z : z],
    ...Object.fromEntries(
      maps.map(([side, { xRange, yRange }]) => [
        `rangeMap${side}`,
        { inputMaxValue: xRange, outputScale: yRange },
      ]),
    ),
  }
}

/** How the eyes follow a line of sight, if the file says. */
export function readGaze(
  file: VrmFile,
  { head, leftEye, rightEye }: Partial<Record<string, Object3D>>,
): ((indexOf: IndexOf) => GazeRanges) | undefined {
  const { old, modern } = extensionsOf(file.json)
  const authored = old ? old.firstPerson : modern?.lookAt
  if (!isFields(authored)) return undefined
  if (!head) return void file.leaveOut('lookAt', 'the humanoid has no head')
  const lookAt = old ? upgrade(authored, file, head) : authored
  const { type = 'bone', offsetFromHeadBone = [0, 0.06, 0] } = lookAt
  const turnsBones = type !== 'expression'
  if (turnsBones && type !== 'bone') file.leaveOut(`the lookAt type ${quote(type)}`, 'the eye bones are used')
  const offset = areNumbers(offsetFromHeadBone, 3) ? offsetFromHeadBone : [0, 0.06, 0]
  if (offset !== offsetFromHeadBone) file.leaveOut("lookAt's offset", `it is ${quote(offsetFromHeadBone)}`)

  const [inner, outer, down, up] = SIDES.map((side): RangeMap => {
    const read = (key: string, usual: number): number => {
      const value = fieldsOf(lookAt, `rangeMap${side}`)[key] ?? usual
      if (isNumber(value)) return value
      file.leaveOut(`${key} of rangeMap${side}`, `it is ${quote(value)}`)
      return usual
    }
    const output = turnsBones ? read('outputScale', 10) * RADIANS : Math.max(0, read('outputScale', 1))
    return { input: Math.max(read('inputMaxValue', 90), 0.01) * RADIANS, output }
  })
  const ahead = old ? -1 : 1
  const directions = [new Vector3(ahead, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, ahead)]
  const axes = directions.map((each) =>
    each.multiply(file.scene.scale).applyQuaternion(file.scene.quaternion).toArray(),
  )
  return (indexOf) => ({
    ...{ turnsBones, offset, axes, inner, outer, down, up },
    head: indexOf(head),
    eyes: [leftEye, rightEye].map((eye) => (eye ? indexOf(eye) : -1)),
  })
}
