import { mat3, mat4, quat, vec3 } from 'gl-matrix'
import { sampleTimes } from '../../humanoid/sample-times'
import type { BoneChannel } from '../../posing/plan-frames'
import { lineage } from '../../rig/hierarchy'
import { BONE_FLOATS, type Rig } from '../../rig/rig'

/** One bone at one moment of a clip. */
export interface TraceFrame {
  time: number
  /** Its parent's matrix in model space. */
  parent: mat4
  /** In model space. */
  position: vec3
  /** Relative to its parent. */
  rotation: quat
  /** The axis, in its parent's space, about which it turns to the model's left. */
  up: vec3
  /** How far it has turned about that since the first frame. */
  turn: number
}

/** How much of the turn from `a` to `b` is about an axis, and how far from upside down the rest of it is. */
function twist(a: quat, b: quat, axis: vec3): [angle: number, uprightness: number] {
  const [x, y, z, w] = quat.multiply([], b, quat.conjugate([], a))
  const along = vec3.dot([x, y, z], axis)
  return [2 * Math.atan2(w < 0 ? -along : along, Math.abs(w)), Math.hypot(along, w)]
}

/** Adds up small turns, which a somersault does not upset, then spreads out what they miss of the whole turn. */
function measureTurns(frames: TraceFrame[]): void {
  for (let i = 1; i < frames.length; i++)
    frames[i].turn = frames[i - 1].turn + twist(frames[i - 1].rotation, frames[i].rotation, frames[i].up)[0]
  const last = frames.at(-1)!
  const [whole, uprightness] = twist(frames[0].rotation, last.rotation, last.up)
  if (uprightness < 0.5 || last.time === 0) return
  const missed = whole - last.turn
  const drift = missed - 2 * Math.PI * Math.round(missed / (2 * Math.PI))
  for (const frame of frames) frame.turn += (drift * frame.time) / last.time
}

/** The times that are needed to follow some bones through a clip. */
export function timesFor(
  rig: Rig,
  channels: readonly BoneChannel[],
  bones: number[],
  duration: number,
): number[] {
  const lines = new Set(bones.flatMap((bone) => lineage(rig, bone)))
  const own = channels.filter(({ bone }) => lines.has(bone))
  return sampleTimes(
    own.map(({ curve }) => ({ property: '', sequence: curve })),
    duration,
  )
}

/** Follows a bone through a clip, under whatever scales and rotations its ancestors have. */
export function traceBone(
  rig: Rig,
  channels: readonly BoneChannel[],
  bone: number,
  times: number[],
): TraceFrame[] {
  const line = lineage(rig, bone).reverse()
  const own = channels.filter((channel) => line.includes(channel.bone))
  const pose = rig.rest.slice()
  const frames = times.map((time) => {
    // A curve that loops by itself is back at its start at the very end.
    const position = time * (1 - 1e-12)
    for (const { bone, part, curve } of own)
      curve.read({ clipTime: time, position }, pose.subarray(bone * BONE_FLOATS + [0, 3, 7][part]))
    const parent = mat4.identity([])
    const localOf = (each: number): Float64Array => pose.subarray(each * BONE_FLOATS)
    for (const local of line.slice(0, -1).map(localOf))
      mat4.multiply(
        parent,
        parent,
        mat4.fromRotationTranslationScale([], local.subarray(3), local, local.subarray(7)),
      )
    const up = vec3.transformMat3([], [0, 1, 0], mat3.invert([], mat3.fromMat4([], parent)) ?? mat3.create())
    return {
      time,
      parent,
      position: vec3.transformMat4([], localOf(bone), parent),
      rotation: quat.normalize([], localOf(bone).subarray(3)),
      // Under a mirror, a turn to the left is one to the right.
      up: vec3.scale(up, vec3.normalize(up, up), mat4.determinant(parent) < 0 ? -1 : 1),
      turn: 0,
    }
  })
  measureTurns(frames)
  return frames
}
