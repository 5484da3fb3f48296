import { mat4, vec3 } from 'gl-matrix'
import type { Clip } from '../../core/clip'
import { length, minus, plus, type Vector } from '../../core/humanoid/vectors'
import { traceBone } from '../../core/motion/root-motion/trace'
import { bindClip } from '../../core/posing/bind-clip'
import type { BoneChannel } from '../../core/posing/plan-frames'
import { lineage } from '../../core/rig/hierarchy'
import { BONE_FLOATS, type Rig } from '../../core/rig/rig'
import type { Sole, SolePoint } from './sole'

const RATE = 60
const MOST_FRAMES = 8192
/** As parts of the leg's length: how high a clip's own floor may lie, and how far above that a foot still stands. */
const HIGHEST_FLOOR = 0.04
const LOW = 0.05
/** How fast a standing foot may move over the ground: in leg lengths a second, or as a part of the ground's speed. */
const CREEP = 0.5
const SLIP = 0.5
/** The part of those limits that is left to a foot that rises by more leg lengths a second than this. */
const FLAT = 0.3
const RISING = 0.1
/** A foot that is up for fewer frames than this has only wobbled. */
const SHORTEST_SWING = 5

/** When one foot stands in one clip. */
export interface Contacts {
  /** For evenly spaced frames: how high the foot swings, in model units, or -1 while it stands. */
  readonly swings: Float32Array
  /** Frames a second. */
  readonly rate: number
  /** How far below the ground the clip itself takes the foot, as a negative height. */
  readonly depth: number
}

function tracePoint(rig: Rig, channels: readonly BoneChannel[], point: SolePoint, times: number[]): Vector[] {
  const scale = rig.rest.subarray(point.bone * BONE_FLOATS + 7)
  return traceBone(rig, channels, point.bone, times).map(({ parent, position, rotation }) => {
    const local = mat4.fromRotationTranslationScale([], rotation, [0, 0, 0], scale)
    const arm = vec3.transformMat4([0, 0, 0], point.place, mat4.multiply(local, parent, local))
    return plus(position, minus(arm, mat4.getTranslation([0, 0, 0], parent)))
  })
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0

/**
 * A foot stands while it is low and keeps pace with the ground, which in a clip that plays on the spot is moving.
 * Returns nothing if the clip does not turn or move the leg.
 */
export function findContacts(clip: Clip, rig: Rig, { points, up, legLength }: Sole): Contacts | undefined {
  const channels = bindClip(clip, rig).bones?.channels ?? []
  const line = lineage(rig, points[0].bone)
  if (!channels.some(({ bone }) => line.includes(bone))) return undefined

  const duration = Number.isFinite(clip.duration) && clip.duration > 0 ? clip.duration : 1
  const last = Math.min(MOST_FRAMES, Math.ceil(duration * RATE))
  const rate = last / duration
  const times = Array.from({ length: last + 1 }, (_, frame) => frame / rate)
  const paths = points.map((point) => tracePoint(rig, channels, point, times))
  const frames = times.map((_, frame) => {
    const heights = paths.map((path, i) => vec3.dot(path[frame], up) - points[i].level)
    const height = Math.min(...heights)
    const path = paths[heights.indexOf(height)]
    // To the frame before and from this one on, so that the frames of landing and of lifting both count.
    const velocities = [Math.max(0, frame - 1), Math.min(frame, last - 1)].map((from) => {
      const step = minus(path[from + 1], path[from])
      return plus([0, 0, 0], plus(step, up, -vec3.dot(step, up)), rate)
    })
    return { height, velocities }
  })

  const lowest = Math.min(...frames.map(({ height }) => height))
  const floor = Math.min(Math.max(0, lowest), HIGHEST_FLOOR * legLength)
  const low = frames.filter(({ height }) => height < floor + LOW * legLength)
  const ground = [0, 1, 2].map((axis) => median(low.map(({ velocities }) => velocities[0][axis])))
  const tolerance = Math.max(CREEP * legLength, SLIP * length(ground))
  const swings = Float32Array.from(frames, ({ height, velocities }, frame) => {
    const slip = Math.min(...velocities.map((velocity) => length(minus(velocity, ground)))) / tolerance
    const above = Math.max(0, height - floor) / (LOW * legLength)
    const isRising = frame > 0 && (height - frames[frame - 1].height) * rate > RISING * legLength
    // A clip may push a foot back faster than the ground goes, but it never swings one that way.
    const isPushing =
      above < FLAT && vec3.dot(velocities[0], ground) > Math.max(length(ground), tolerance) ** 2
    const stands = isRising ? above + slip < FLAT : above + slip < 1 || isPushing
    return stands ? -1 : Math.max(0, height)
  })
  for (let frame = 0, stood = -Infinity; frame <= last; frame++) {
    if (swings[frame] >= 0) continue
    if (frame - stood <= SHORTEST_SWING) swings.fill(-1, stood, frame)
    stood = frame
  }
  return { swings, rate, depth: Math.min(0, lowest) }
}
