import { BONE_PROPERTIES, type Channel, type ChannelOptions } from '../clip'
import type { Sequence } from '../curves/sequence'
import { BONE_FLOATS } from '../rig/rig'
import { placeBones, type Body } from './body'
import { lineage } from './guess-bones'
import { pairBones, type Pair } from './pair-bones'
import { inverse, minus, NO_TURN, plus, times, turned, UP, type Vector } from './vectors'

/** A channel on a bone's transform, with the bone's index in the source. */
export type BoneChannel = Channel & { readonly target: number }

/** Every key's time, a moment before each jump, and enough between to follow curves: 30 a second. */
function sampleTimes(channels: readonly Channel[], duration: number): number[] {
  const keys = new Set([0, duration])
  for (const { sequence } of channels) {
    const { segments } = sequence as Partial<Sequence>
    segments?.times.forEach((time, i, all) => {
      keys.add(time)
      if (time === all[i - 1] || (segments.form === 'step' && !(sequence as Sequence).isConstant()))
        keys.add(time - 1e-5)
    })
  }
  const step = Math.max(1 / 29, duration / 4096)
  return [...keys]
    .filter((time) => time >= 0 && time <= duration)
    .sort((a, b) => a - b)
    .flatMap((time, i, all) => {
      const gap = (all[i + 1] ?? time) - time
      const length = Math.ceil(gap / step) || 1
      return Array.from({ length }, (_, k) => time + (gap * k) / length)
    })
}

/** Plays `channels` on one body, and returns the channels that make another do the same. */
export function bake(
  channels: readonly BoneChannel[],
  duration: number,
  from: Body,
  to: Body,
): ChannelOptions[] {
  const pairs = pairBones(from, to)
  const [hips] = pairs
  const scale = to.height / from.height || 0
  const keys = sampleTimes(channels, duration)
  /** The pair that carries a bone of the target. */
  const carrier = (bone: number): Pair | undefined =>
    lineage(to.rig, bone).flatMap((above) => pairs.filter(({ target }) => target === above))[0]

  const pose = from.rig.rest.slice()
  const frames = keys.map((time) => {
    for (const { target, property, sequence } of channels) {
      const at = target * BONE_FLOATS + [0, 3, 7][BONE_PROPERTIES.indexOf(property)]
      sequence.read({ clipTime: time, position: time }, pose.subarray(at))
    }
    const places = placeBones(from.rig, pose, from.root)
    return {
      turns: new Map(pairs.map((pair) => [pair, times(places[pair.source].rotation, pair.offset)])),
      hips: places[hips.source].position,
      feet: Math.min(...from.contacts.map(([bone, height]) => places[bone].position[1] - height)),
    }
  })
  // Motion capture has no floor but the lowest that its feet go.
  const captured = !from.standing || from.rig.find('ENDSITE') >= 0
  const floor = captured ? frames.reduce((lowest, { feet }) => Math.min(lowest, feet), Infinity) : 0

  const contacts = to.contacts.map(([bone, height]) => ({ pair: carrier(bone), bone, height }))
  const posed = frames.map(({ turns, hips: travel, feet }) => {
    const joints = new Map([[hips, plus(to.at('hips'), minus(travel, from.at('hips')), scale)]])
    const carry = (pair: Pair | undefined, point: Vector): Vector =>
      pair ? plus(joint(pair), turned(turns.get(pair)!, minus(point, to.at(pair.part)))) : point
    const joint = (pair: Pair): Vector => joints.get(pair) ?? carry(pair.parent, to.at(pair.part))
    joints.set(hips, plus(joint(hips), UP, -floor * scale))

    // Legs of other proportions would leave the feet above or below the floor. That matters less lying down.
    const reached = Math.min(
      ...contacts.map(({ pair, bone, height }) => carry(pair, to.rest[bone].position)[1] - height),
    )
    const onFeet =
      Math.min(
        1,
        Math.max(0, (4 * (travel[1] - feet - from.at('hips')[1] + from.height)) / from.height - 0.5),
      ) || 0
    joints.set(hips, plus(joint(hips), UP, onFeet * ((feet - floor) * scale - reached)))
    return { turns, carry, joint }
  })

  const moved = new Set<Pair | undefined>()
  return pairs.flatMap((pair) => {
    const { target, parent } = pair
    const above = to.rig.parents[target]
    const holder = carrier(above)
    const space = to.rest[above] ?? to.root
    const outside = lineage(from.rig, from.rig.parents[parent?.source ?? -1])
    const line = lineage(from.rig, pair.source).filter(
      (bone, i) => !i || (bone !== parent?.source && !outside.includes(bone)),
    )
    const own = channels.filter((channel) => line.includes(channel.target))
    // A clip for part of the body stays one, so that it still plays alongside others.
    const loose = holder !== parent
    if (!own.length && !(moved.has(parent) && (loose || /Lower/.test(pair.part)))) return []
    moved.add(pair)

    const rotations: number[] = []
    const positions: number[] = []
    for (const { turns, carry, joint } of posed) {
      const toLocal = inverse(times(turns.get(holder!) ?? NO_TURN, space.rotation))
      rotations.push(...times(toLocal, times(turns.get(pair)!, to.rest[target].rotation)))
      if (loose || !parent)
        positions.push(
          ...plus(
            [0, 0, 0],
            turned(toLocal, minus(joint(pair), carry(holder, space.position))),
            1 / space.scale,
          ),
        )
    }
    return [rotations, positions]
      .map((values, i) => ({ target, property: BONE_PROPERTIES[1 - i], sequence: { times: keys, values } }))
      .filter(({ sequence }) => sequence.values.length)
  })
}
