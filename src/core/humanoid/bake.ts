import { BONE_PROPERTIES, type Channel, type ChannelOptions } from '../clip'
import { BONE_FLOATS } from '../rig/rig'
import type { Body } from './body'
import { pairBones, type Pair } from './pair-bones'
import { lineage, placeBones, type Place } from './places'
import { sampleTimes } from './sample-times'
import { inverse, minus, plus, times, turned, UP, type Vector } from './vectors'

/** A channel on a bone's transform, with the bone's index in the source. */
export type BoneChannel = Channel & { readonly target: number }

/** One moment of the source. */
interface Frame {
  /** How far each pair's target turns from its rest pose, by the target's index. */
  turns: Vector[]
  hips: Vector
  /** How far the feet are above the floor. */
  feet: number
}

function playSource(from: Body, pairs: Pair[], channels: readonly BoneChannel[], keys: number[]): Frame[] {
  const pose = from.rig.rest.slice()
  return keys.map((time) => {
    for (const { target, property, sequence } of channels) {
      const at = target * BONE_FLOATS + [0, 3, 7][BONE_PROPERTIES.indexOf(property)]
      sequence.read({ clipTime: time, position: time }, pose.subarray(at))
    }
    const places = placeBones(from.rig, pose, from.root)
    const turns: Vector[] = []
    for (const { source, target, match } of pairs) {
      turns[target] = times(times(places[source].rotation, inverse(from.rest[source].rotation)), match)
    }
    return { turns, hips: places[pairs[0].source].position, feet: from.clearance((bone) => places[bone]) }
  })
}

/**
 * Puts a clip with no known floor, as in motion capture, on the level that its feet keep returning to.
 * Noise takes them a little under that level, and such frames are raised to it.
 */
function groundFrames(frames: Frame[], height: number): void {
  const levels = frames.map(({ feet }) => feet).sort((a, b) => a - b)
  const floor = Math.min(levels[levels.length >> 1], levels[0] + 0.1 * height)
  for (const frame of frames) {
    const drop = Math.min(floor, frame.feet)
    frame.hips = plus(frame.hips, UP, -drop)
    frame.feet -= drop
  }
}

/** Plays `channels` on one body, and returns the channels that make another do the same. */
export function bake(
  channels: readonly BoneChannel[],
  duration: number,
  from: Body,
  to: Body,
): ChannelOptions[] {
  const pairs = pairBones(
    from,
    to,
    channels.map(({ target }) => target),
  )
  const keys = sampleTimes(channels, duration)
  const frames = playSource(from, pairs, channels, keys)
  // Three names a BVH file's end points ENDSITE. There even a rest pose that stands says nothing of the floor.
  if (!from.standing || from.rig.find('ENDSITE') >= 0) groundFrames(frames, from.height)

  const moved = pairs.filter((pair) => pair.moved)
  const carriers = to.rest.map(
    (_, bone) => lineage(to.rig, bone).flatMap((above) => moved.filter(({ target }) => target === above))[0],
  )
  const scale = to.height / from.height || 0
  const poses = frames.map(({ turns, hips, feet }) => {
    let travel = plus([0, 0, 0], minus(hips, from.at('hips')), scale)
    const carry = (pair: Pair | undefined, point: Vector): Vector => {
      if (!pair) return plus(point, travel, +pairs[0].moved)
      const joint = to.rest[pair.target].position
      return plus(
        carry(pair.parent && carriers[pair.parent.target], joint),
        turned(turns[pair.target], minus(point, joint)),
      )
    }
    const placeOf = (bone: number): Place => {
      const pair = carriers[bone]
      const rest = to.rest[bone] ?? to.root
      if (!pair) return rest
      return {
        ...rest,
        position: carry(pair, rest.position),
        rotation: times(turns[pair.target], rest.rotation),
      }
    }
    // Legs of other proportions would leave the feet above or below the floor. Lying down, the hips decide.
    const stance = 1 + (hips[1] - from.at('hips')[1] - feet) / from.height
    const onFeet = Math.min(1, Math.max(0, 4 * stance - 0.5)) || 0
    travel = plus(travel, UP, onFeet * (feet * scale - to.clearance(placeOf)))
    return placeOf
  })

  return moved.flatMap(({ target, parent }) => {
    const above = to.rig.parents[target]
    const positions: number[] = []
    const rotations: number[] = []
    for (const placeOf of poses) {
      const [space, { position, rotation }] = [above, target].map(placeOf)
      const toLocal = inverse(space.rotation)
      positions.push(...plus([0, 0, 0], turned(toLocal, minus(position, space.position)), 1 / space.scale))
      rotations.push(...times(toLocal, rotation))
    }
    const attached = parent && carriers[above] === carriers[parent.target]
    return [positions, rotations]
      .map((values, i) => ({ target, property: BONE_PROPERTIES[i], sequence: { times: keys, values } }))
      .slice(attached ? 1 : 0)
  })
}
