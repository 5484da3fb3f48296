import { Vector3 } from 'three'
import { Stage } from 'react-three-sinew/three'
import { checkAgainstThree, checkPoints } from '../agreement'
import { spawnWithSinew, threeCast } from '../casts'
import { crowdCast, verticesInTexture, type CrowdCast } from '../crowd-cast'
import { race, type Result } from '../measure'
import { bytesHeld, garbageOf } from '../memory'
import { FRAME, type Subject } from '../subject'

function checkAllDrawn(...casts: CrowdCast[]): void {
  for (const { instances, count } of casts.map(({ crowd }) => crowd))
    if (instances.drawn !== count)
      throw new Error(`Only ${instances.drawn} of ${count} instances were in view.`)
}

/** A posed crowd against three's mixer, and against one ten times its size. */
export function crowds(subject: Subject): Result[] {
  checkAgainstThree(subject, (count) => crowdCast(subject, count, 'posed'), verticesInTexture)
  const empty = bytesHeld()
  const many = crowdCast(subject, 10_000, 'posed')
  for (let frame = 0; frame < 3; frame++) many.frame(frame)
  const held = bytesHeld() - empty
  const few = crowdCast(subject, 1000, 'posed')
  const ms = race({ few: few.frame, many: many.frame, three: threeCast(subject, 1000).frame })
  checkAllDrawn(few, many)
  return [
    { name: 'Crowd of 1,000', value: ms.few, unit: 'ms', bar: 'Sinew crowd' },
    { name: 'Crowd of 1,000, speed against three', value: ms.three / ms.few, unit: 'x', target: 120 },
    { name: 'Crowd of 10,000', value: ms.many, unit: 'ms' },
    {
      name: 'Crowd of 10,000, time against 1,000',
      value: ms.many / ms.few,
      unit: 'x',
      target: 12,
      most: true,
    },
    { name: 'Crowd of 10,000, memory an instance', value: held / 1e7, unit: 'KB', target: 4, most: true },
    {
      name: 'Crowd of 10,000, garbage a frame for each instance',
      value: garbageOf(many.frame) / 1e4,
      unit: 'bytes',
      target: 0.5,
      most: true,
    },
  ]
}

/** The shader does a sampled crowd's posing, which the Chromium suite checks. This checks the time that it is given. */
function checkLastInstance(subject: Subject, { crowd, frame }: CrowdCast): void {
  const stage = new Stage()
  const last = crowd.count - 1
  const single = spawnWithSinew(subject, stage, last)
  const bones = subject.model.rig.names.map((_, bone) => bone)
  const originOf = (matrix: number[]): Vector3 => new Vector3().fromArray(matrix, 12)
  frame(0)
  stage.animate(FRAME)
  checkPoints(
    bones.map((bone) => originOf(crowd.boneMatrix(last, bone, []))),
    bones.map((bone) => originOf(single.boneMatrix(bone, []))),
  )
}

/** A sampled crowd against one a hundred times its size. */
export function sampled(subject: Subject): Result[] {
  const [few, many] = [1000, 100_000].map((count) => crowdCast(subject, count, 'sampled'))
  for (const cast of [few, many]) checkLastInstance(subject, cast)
  const ms = race({ few: few.frame, many: many.frame })
  checkAllDrawn(few, many)
  return [
    { name: 'Sampled crowd of 1,000', value: ms.few, unit: 'ms', bar: 'Sinew sampled crowd' },
    { name: 'Sampled crowd of 100,000', value: ms.many, unit: 'ms' },
    {
      name: 'Sampled crowd of 100,000, time against 1,000',
      value: ms.many / ms.few,
      unit: 'x',
      target: 2,
      most: true,
    },
  ]
}
