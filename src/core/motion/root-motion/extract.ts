import { mat4, quat, vec3 } from 'gl-matrix'
import { Sequence } from '../../curves/sequence'
import { humanoidOf } from '../../humanoid/humanoid'
import { PackedClip } from '../../posing/packed-clip'
import { remember } from '../../remember'
import { lineage } from '../../rig/hierarchy'
import type { Rig } from '../../rig/rig'
import { RootPath } from './root-path'
import { timesFor, traceBone, type TraceFrame } from './trace'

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

const ORIGIN = [0, 0, 0]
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

/** The topmost animated joints that are neither above nor below the carrier, such as feet that hang from the root. */
function findCompanions({ channels }: PackedClip, rig: Rig, carrier: number): number[] {
  const kin = new Set([...lineage(rig, carrier), ...rig.subtree(carrier)])
  const others = new Set(
    channels
      .filter(({ bone, part }) => part < 2 && rig.joints[bone] && !kin.has(bone))
      .map(({ bone }) => bone),
  )
  return [...others].filter((bone) => !lineage(rig, rig.parents[bone]).some((above) => others.has(above)))
}

/** Holds the first bone over its rest position, facing as it does in the first frame, and brings the others along. */
function split(
  clip: PackedClip,
  rig: Rig,
  bones: number[],
  frames: TraceFrame[],
  turns: number[],
  vertical: boolean,
): Parted {
  const [restX, , restZ] = rig.restMatrix(bones[0]).subarray(12)
  const [startX, startY, startZ] = frames[0].position
  const times = frames.map(({ time }) => time)
  const hubs = frames.map(({ position: [x, y, z] }) => [x, vertical ? y - startY : 0, z])
  const keys = hubs.flatMap(([x, y, z], i) => {
    const [turnedX, , turnedZ] = vec3.rotateY([], [restX, 0, restZ], ORIGIN, turns[i])
    return [x - startX + restX - turnedX, y, z - startZ + restZ - turnedZ, turns[i]]
  })
  const changed = turns.some(Boolean) ? [0, 1] : [0]
  const held = bones.flatMap((bone, index) => {
    const values: number[][] = [[], []]
    const own = index === 0 ? frames : traceBone(rig, clip.channels, bone, times)
    own.forEach(({ parent, position, rotation, up }, i) => {
      const [x, y, z] = vec3.rotateY([], vec3.subtract([], position, hubs[i]), ORIGIN, -turns[i])
      const toLocal = mat4.invert([], parent) ?? mat4.create()
      values[0].push(...vec3.transformMat4([], [x + restX, y, z + restZ], toLocal))
      values[1].push(...quat.multiply([], quat.setAxisAngle([], up, -turns[i]), rotation))
    })
    return changed.map((part) => ({
      bone,
      part,
      curve: new Sequence({ times, values: values[part], rotation: part === 1 }),
    }))
  })
  const kept = clip.channels.filter(({ bone, part }) => !bones.includes(bone) || !changed.includes(part))
  return { bone: bones[0], path: new RootPath(times, keys), inPlace: new PackedClip([...kept, ...held], rig) }
}

function part(clip: PackedClip, duration: number, rig: Rig, { bone, turn, vertical }: Extraction): Parted {
  const hips = humanoidOf(rig).get('hips')
  const has = (each: number, parts: number): boolean =>
    clip.channels.some((channel) => channel.bone === each && channel.part < parts)
  const carriers = (bone === undefined ? findCarriers(rig) : [bone]).filter((each) => has(each, 2))
  let turner: (() => Parted) | undefined
  for (const each of duration > 0 ? carriers : []) {
    const bones = [each, ...findCompanions(clip, rig, each)]
    const frames = traceBone(rig, clip.channels, each, timesFor(rig, clip.channels, bones, duration))
    const turns = turn ? findTurns(frames, each === hips) : frames.map(() => 0)
    const finish = (): Parted => split(clip, rig, bones, frames, turns, vertical)
    if (travels(frames, vertical)) return finish()
    // Further down an unknown trunk, a twist may be the chest's alone.
    if (turns.some(Boolean) && (hips !== undefined || each === carriers[0])) turner ??= finish
  }
  return turner?.() ?? { bone: carriers.find((each) => has(each, 1)) ?? -1, path: undefined, inPlace: clip }
}

/** Takes a clip's travel out of it, once for each rig and choice. A clip that goes nowhere is left as it is. */
export function extractTravel(clip: PackedClip, duration: number, rig: Rig, extraction: Extraction): Parted {
  const known = remember(cache, clip, () => new Map<string, Parted>())
  return remember(known, JSON.stringify(extraction), () => part(clip, duration, rig, extraction))
}
