import { parseModel, SpringBones } from 'react-three-sinew/three'
import { checkPoints, sampleVertices } from '../agreement'
import { danceFor, loadVrm, springCast, threeVrmCast } from '../avatar-casts'
import { avatarFile } from '../avatar-file'
import { stillCrowd } from '../crowd-cast'
import { race, type Result } from '../measure'
import { garbageOf } from '../memory'
import { phaseOf, type Subject } from '../subject'

const COUNT = 100
/** `vrm.update` measures bones against the last frame's matrices, which moves the tips of the hair by this much. */
const TOLERANCE = 0.01

/** Dancing avatars with springs, against three's mixer with three-vrm. */
export async function springs(): Promise<Result[]> {
  const { name, bytes } = await avatarFile()
  const model = await parseModel(bytes, { name: 'avatar.vrm' })
  const dance = danceFor(await loadVrm(bytes), 'raw')
  for (const use of ['whole', 'springs'] as const) {
    const casts = [springCast(model, dance, 4, 0), await threeVrmCast(bytes, 4, use)]
    for (let frame = 0; frame < 150; frame++) for (const cast of casts) cast.frame(frame)
    checkPoints(sampleVertices(casts[0]), sampleVertices(casts[1]), TOLERANCE)
    casts[0].dispose()
  }

  const ours = springCast(model, dance, COUNT, 0.5)
  const many = stillCrowd({ model } as Subject, COUNT, 'posed')
  many.crowd.play(dance, { offset: Float32Array.from({ length: COUNT }, (_, i) => phaseOf(i)) })
  new SpringBones(many.crowd)
  const { sinew, onSteps, crowd, three, lean } = race({
    sinew: ours.frame,
    onSteps: springCast(model, dance, COUNT, 0).frame,
    crowd: many.frame,
    three: (await threeVrmCast(bytes, COUNT, 'whole')).frame,
    lean: (await threeVrmCast(bytes, COUNT, 'springs')).frame,
  })
  const label = `${COUNT} dancing ${name} with springs`
  return [
    { name: `${label}, three with three-vrm`, value: three, unit: 'ms' },
    { name: `${label}, Sinew`, value: sinew, unit: 'ms' },
    { name: `${label}, speed against three-vrm`, value: three / sinew, unit: 'x', target: 10 },
    { name: "The same, against three-vrm's springs with no more of it", value: lean / sinew, unit: 'x' },
    { name: 'The same with each frame on a step, against three-vrm', value: three / onSteps, unit: 'x' },
    { name: 'The same as a crowd, against three-vrm', value: three / crowd, unit: 'x' },
    {
      name: 'Garbage a frame, for each avatar with springs',
      value: garbageOf(ours.frame) / COUNT,
      unit: 'bytes',
      target: 0.5,
      most: true,
    },
  ]
}
