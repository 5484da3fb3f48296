import { Clip, type ChannelOptions } from '../../core/clip'
import type { Rig } from '../../core/rig/rig'
import type { MannequinBone } from '../skeleton'
import { across } from '../surface'
import { fall, land, takeOff } from './airborne'
import { flinch, hook, jab, kick } from './fighting'
import { run, walk } from './gaits'
import { idle, pickUp, punch, wave } from './gestures'
import { getUpBack, getUpFront } from './get-up'
import { jump } from './jump'
import type { Motion } from './posture'
import { solvePosture } from './solve-posture'

const MOTIONS = {
  Idle: idle,
  Walk: walk,
  Run: run,
  Wave: wave,
  Jump: jump,
  Punch: punch,
  PickUp: pickUp,
  TakeOff: takeOff,
  Fall: fall,
  Land: land,
  Jab: jab,
  Hook: hook,
  Kick: kick,
  Flinch: flinch,
  GetUpBack: getUpBack,
  GetUpFront: getUpFront,
}

/** The names of the mannequin's clips. */
export type MannequinClip = keyof typeof MOTIONS

function bake(name: string, { duration, rate, markers, postureAt }: Motion, rig: Rig): Clip {
  const times = across(Math.round(duration * rate) + 1, (fraction) => fraction * duration)
  const frames = times.map((time) => solvePosture(postureAt(time)))
  const hips = frames.flatMap((frame) => frame.hips.toArray())
  const channels: ChannelOptions[] = [
    { target: 'Hips', property: 'position', sequence: { times, values: hips } },
  ]
  for (const target of Object.keys(frames[0].rotations) as MannequinBone[]) {
    const values = new Float64Array(frames.length * 4)
    frames.forEach(({ rotations }, i) => rotations[target]?.toArray(values, i * 4))
    channels.push({ target, property: 'quaternion', sequence: { times, values, rotation: true } })
  }
  return new Clip({ name, duration, markers, rig, channels })
}

/** All the clips, sampled into linear keys. They move bones only, and leave the eyes and the face free. */
export function createClips(rig: Rig): Clip[] {
  return Object.entries(MOTIONS).map(([name, motion]) => bake(name, motion(), rig))
}
