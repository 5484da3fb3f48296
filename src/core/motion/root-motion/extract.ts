import { mat4, quat, vec3 } from 'gl-matrix'
import { Sequence } from '../../curves/sequence'
import { humanoidOf } from '../../humanoid/humanoid'
import { lineage } from '../../humanoid/places'
import { PackedClip } from '../../posing/packed-clip'
import type { Rig } from '../../rig/rig'
import { RootPath } from './root-path'
import { traceBone, type TraceFrame } from './trace'

/** What counts as travel. */
export interface Extraction {
  bone: number | undefined
  turn: boolean
  vertical: boolean
}

/** A clip, parted into where it goes and what it does on the spot. */
export interface Parted {
  /** The bone that holds the character's place in this clip; -1 if the clip has no say in that. */
  bone: number
  /** Missing when it goes nowhere. */
  path: RootPath | undefined
  inPlace: PackedClip
}

/** As shares of the bone's height: a gap at the seam that is only noise, and a sway that is not yet a step. */
const NOISE = 0.02
const SWAY = 0.4
/** In radians: the same for turns. */
const NOISE_TURN = 0.02
const SWAY_TURN = 0.6

const cache = /* @__PURE__ */ new WeakMap<PackedClip, Map<string, Parted>>()

/** The bones that can carry the whole body, from the top down: the hips and those above, or else the trunk. */
function findCarriers(rig: Rig): number[] {
  const hips = humanoidOf(rig).get('hips')
  if (hips !== undefined) return lineage(rig, hips).reverse()
  const joints = rig.joints.includes(true) ? rig.joints.map(Number) : rig.joints.map(() => 1)
  const total = joints.reduce((a, b) => a + b, 0)
  for (const bone of rig.order.toReversed())
    if (rig.parents[bone] >= 0) joints[rig.parents[bone]] += joints[bone]
  const trunk = [...rig.order].filter((bone) => joints[bone] * 2 > total)
  return trunk.length > 0 ? trunk : [...rig.order].filter((bone) => rig.parents[bone] < 0)
}

function travels(frames: TraceFrame[], vertical: boolean): boolean {
  const [x, y, z] = frames[0].position
  const away = ({ position: p }: TraceFrame): number =>
    Math.hypot(p[0] - x, vertical ? p[1] - y : 0, p[2] - z)
  const height = Math.abs(y) + 1e-4
  return away(frames.at(-1)!) > NOISE * height || frames.some((frame) => away(frame) > SWAY * height)
}

/** The turn that belongs to the character at each frame. A pelvis swings with each stride, and that stays in the pose. */
function findTurns(frames: TraceFrame[], isHips: boolean): number[] {
  const last = frames.at(-1)!
  const whole = Math.abs(last.turn) > (isHips ? NOISE_TURN : 1e-4) ? last.turn : 0
  const even = frames.map(({ time }) => (whole * time) / last.time || 0)
  const swings =
    (isHips || whole === 0) && frames.every(({ turn }, i) => Math.abs(turn - even[i]) < SWAY_TURN)
  return swings ? even : frames.map(({ turn }) => turn)
}

/** Holds the bone over its rest position, facing as it does in the first frame. */
function split(
  clip: PackedClip,
  rig: Rig,
  bone: number,
  frames: TraceFrame[],
  turns: number[],
  vertical: boolean,
): Parted {
  const [restX, , restZ] = rig.restMatrix(bone).subarray(12)
  const [startX, startY, startZ] = frames[0].position
  const keys: number[] = []
  const values: number[][] = [[], []]
  frames.forEach(({ parent, position: [x, y, z], rotation, up }, i) => {
    const [cos, sin] = [Math.cos(turns[i]), Math.sin(turns[i])]
    keys.push(
      x - startX + restX - (restX * cos + restZ * sin),
      vertical ? y - startY : 0,
      z - startZ + restZ - (restZ * cos - restX * sin),
      turns[i],
    )
    const toLocal = mat4.invert([], parent) ?? mat4.create()
    values[0].push(...vec3.transformMat4([], [restX, vertical ? startY : y, restZ], toLocal))
    values[1].push(...quat.multiply([], quat.setAxisAngle([], up, -turns[i]), rotation))
  })
  const times = frames.map(({ time }) => time)
  const changed = turns.some(Boolean) ? [0, 1] : [0]
  const channels = [
    ...clip.channels.filter((channel) => channel.bone !== bone || !changed.includes(channel.part)),
    ...changed.map((part) => ({
      bone,
      part,
      curve: new Sequence({ times, values: values[part], rotation: part === 1 }),
    })),
  ]
  return { bone, path: new RootPath(times, keys), inPlace: new PackedClip(channels, rig) }
}

function part(clip: PackedClip, duration: number, rig: Rig, { bone, turn, vertical }: Extraction): Parted {
  const hips = humanoidOf(rig).get('hips')
  const has = (each: number, parts: number): boolean =>
    clip.channels.some((channel) => channel.bone === each && channel.part < parts)
  const carriers = (bone === undefined ? findCarriers(rig) : [bone]).filter((each) => has(each, 2))
  let turner: (() => Parted) | undefined
  for (const each of duration > 0 ? carriers : []) {
    const frames = traceBone(rig, clip.channels, each, duration)
    const turns = turn ? findTurns(frames, each === hips) : frames.map(() => 0)
    const finish = (): Parted => split(clip, rig, each, frames, turns, vertical)
    if (travels(frames, vertical)) return finish()
    // Further down an unknown trunk, a twist may be the chest's alone.
    if (turns.some(Boolean) && (hips !== undefined || each === carriers[0])) turner ??= finish
  }
  return turner?.() ?? { bone: carriers.find((each) => has(each, 1)) ?? -1, path: undefined, inPlace: clip }
}

/** Takes a clip's travel out of it, once for each rig and choice. A clip that goes nowhere is left as it is. */
export function extractTravel(clip: PackedClip, duration: number, rig: Rig, extraction: Extraction): Parted {
  const known = cache.get(clip) ?? new Map<string, Parted>()
  const key = JSON.stringify(extraction)
  const parted = known.get(key) ?? part(clip, duration, rig, extraction)
  cache.set(clip, known.set(key, parted))
  return parted
}
