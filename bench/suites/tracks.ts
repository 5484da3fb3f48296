import { AnimationClip, AnimationMixer, Object3D, VectorKeyframeTrack } from 'three'
import { Clip, Rig, Skeleton, Stage } from 'react-three-sinew/three'
import { race, type Result } from '../measure'
import { garbageOf } from '../memory'
import { FRAME, phaseOf } from '../subject'

const COUNT = 10_000
const TIMES = [0, 0.3, 0.5, 0.9, 1.4, 2]

/** 10,000 objects, each with its own keys, its own controller or action, and its own phase. */
export function properties(): Result[] {
  const stage = new Stage()
  const mixer = new AnimationMixer(new Object3D())
  const keysOf = (i: number): number[] =>
    TIMES.flatMap((time) => [Math.sin(i + time), time, Math.cos(i * time)])
  const ours = Array.from({ length: COUNT }, (_, i) => {
    const object = new Object3D()
    const track = stage
      .animatorOf(object)
      .addTrack({ property: 'position', sequence: { times: TIMES, values: keysOf(i) } })
    track.controller.offset = phaseOf(i)
    return object
  })
  const theirs = Array.from({ length: COUNT }, (_, i) => {
    const object = new Object3D()
    const clip = new AnimationClip('move', -1, [new VectorKeyframeTrack('.position', TIMES, keysOf(i))])
    mixer.clipAction(clip, object).play().time = phaseOf(i)
    return object
  })
  stage.animate(0.7)
  mixer.update(0.7)
  if (!ours.every(({ position }, i) => position.distanceTo(theirs[i].position) < 1e-4))
    throw new Error('The positions differ.')

  const play = (frame: number): void => void stage.animate(frame * FRAME)
  const { sinew, three } = race({ sinew: play, three: () => mixer.update(FRAME) })
  const garbage = garbageOf(play)
  stage.dispose()
  return [
    { name: '10,000 property tracks, Sinew', value: sinew, unit: 'ms' },
    { name: '10,000 property tracks, speed against three', value: three / sinew, unit: 'x', target: 3 },
    {
      name: 'Garbage a frame, for each property track',
      value: garbage / COUNT,
      unit: 'bytes',
      target: 0.5,
      most: true,
    },
  ]
}

/** A 50-bone clip with 30 and with 3,000 unevenly spaced keys, sampled all over its length. */
export function keys(): Result[] {
  const rig = new Rig({
    bones: Array.from({ length: 50 }, (_, i) => ({ name: `bone${i}`, parent: i - 1, position: [0, 0.1, 0] })),
  })
  const player = (count: number): ((frame: number) => void) => {
    const times = Array.from({ length: count }, (_, key) => 10 * ((key + 0.9 * phaseOf(key)) / count) ** 1.5)
    const channels = rig.names.map((target, bone) => {
      const values = times.flatMap((time) => [
        Math.sin(0.1 * Math.sin(time + bone)),
        0,
        0,
        Math.cos(0.1 * Math.sin(time + bone)),
      ])
      return { target, property: 'quaternion', sequence: { times, values } }
    })
    const skeleton = new Skeleton(rig)
    const matrix = new Float32Array(16)
    skeleton.play(new Clip({ channels }))
    return (frame) => {
      skeleton.animate(phaseOf(frame) * 10)
      skeleton.boneMatrix(49, matrix)
    }
  }
  const { few, many } = race({ few: player(30), many: player(3000) })
  return [{ name: '100 times the keys, time to sample', value: many / few, unit: 'x', target: 2, most: true }]
}
