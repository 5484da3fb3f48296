import { BONE_PROPERTIES, type ChannelOptions } from '../../clip'
import { handOver } from '../../curves/sequence-options'
import { lineage, localOf } from '../../rig/hierarchy'
import type { Rig } from '../../rig/rig'
import type { Place } from '../places'
import { sampleTimes } from '../sample-times'
import type { Body } from './body'
import { boundPose } from './bound-pose'
import { addTravel, pathOf } from './floor'
import { follow } from './follow'
import { leanWith } from './lean'
import { pairBones, type Pair } from './pair-bones'
import { play, withoutRefinements, type BoneChannel } from './player'
import { poseBody, runSteps, type PosedBody } from './posed-body'

/** The most frames that are worked on at once. */
const BLOCK = 256

/** Whether a pair is a bone of the back or a shoulder, or an extra bone on one. */
const isTrunk = ({ part, parent }: Pair): boolean =>
  part ? /hips|spine|[cC]hest|neck|Shoulder/.test(part) : isTrunk(parent!)

const channel = (
  target: number,
  part: number,
  times: ArrayLike<number>,
  values: Float64Array,
): ChannelOptions => ({
  target,
  property: BONE_PROPERTIES[part],
  sequence: { times, values },
})

/** Channels that hold what `baked` leaves out as it was bound, where it was saved in another pose. */
function unpose(rig: Rig, baked: ChannelOptions[]): ChannelOptions[] {
  const { pose, posed } = boundPose(rig)
  return posed.flatMap((bone) =>
    [0, 1].flatMap((part) => {
      const [bound, saved] = [pose, rig.rest].map((each) => localOf(each, bone)[part])
      const keyed = baked.some(
        ({ target, property }) => target === bone && property === BONE_PROPERTIES[part],
      )
      const differs = bound.some((value, c) => Math.abs(value - saved[c]) > 1e-4)
      return differs && !keyed ? channel(bone, part, [0], bound) : []
    }),
  )
}

/** Plays `channels` on one body, and returns the channels that make another do the same. */
export function bake(
  channels: readonly BoneChannel[],
  duration: number,
  from: Body,
  to: Body,
): ChannelOptions[] {
  const keyed = channels.map(({ target }) => target)
  const pairs = pairBones(from, to, keyed)
  const whole = pairs[0].moved
  const times = handOver(Float64Array.from(sampleTimes(withoutRefinements(channels), duration)))
  const pairAt = new Map(pairs.map((pair) => [pair.target, pair]))
  const above = (pair: Pair): Pair[] =>
    lineage(to.rig, to.rig.parents[pair.target]).flatMap((bone) => pairAt.get(bone) ?? [])
  // The hips, and a part that hangs from another bone than its parent part's, need keys for their positions.
  const loose = pairs.filter(
    (pair) => pair.part && (!pair.parent || above(pair).find(({ part }) => part) !== pair.parent),
  )
  // The joints that a body may lie, kneel or lean on.
  const bearers = pairs.filter(({ part = '' }) => /hips|head|Arm|Hand|Leg/.test(part))
  const located = pairs.filter(
    (pair) =>
      isTrunk(pair) || bearers.includes(pair) || loose.some((each) => each === pair || each.parent === pair),
  )
  const bonesOf = (side: 'source' | 'target', list = pairs): number[] => list.map((pair) => pair[side])
  const frames = Math.ceil(times.length / Math.ceil(times.length / BLOCK))
  const posed = (body: Body, pose: Float64Array, side: 'source' | 'target'): PosedBody =>
    poseBody(body, pose, [bonesOf(side, located), bonesOf(side)], frames)
  const source = posed(from, from.rig.rest, 'source')
  const target = posed(to, boundPose(to.rig).pose, 'target')
  const sample = play(source.steps, channels, times)

  const baked: ChannelOptions[] = []
  const travellers: [positions: Float64Array, parent: Place][] = []
  const lean = new Float64Array(4 * frames).map((_, i) => +(i % 4 === 3))
  const scratch = [3, 3, 4].map((size) => new Float64Array(size * frames))
  // A clip for part of the body is relative to the trunk, and an extra bone to its parent, keyed or not.
  const isFollowed = (pair: Pair): boolean =>
    pair.moved ||
    (!whole && isTrunk(pair)) ||
    pairs.some(({ part, parent, moved }) => moved && !part && parent === pair)
  for (const step of target.steps) {
    const pair = pairAt.get(step.bone)
    if (!pair || !isFollowed(pair)) continue
    const positions = loose.includes(pair) ? new Float64Array(times.length * 3) : undefined
    const rotations = new Float64Array(times.length * 4)
    const isLimb = /Arm|Leg/.test(pair.part ?? '')
    const end = isLimb ? pairs.find(({ part, parent }) => part && parent === pair) : undefined
    step.follow = follow(source, target, step, {
      pair,
      end,
      lean: isTrunk(pair) ? lean : undefined,
      rotations,
      positions,
      scratch,
    })
    if (!pair.moved) continue
    if (positions) baked.push(channel(step.bone, 0, times, positions))
    baked.push(channel(step.bone, 1, times, handOver(rotations)))
    if (positions && !above(pair).some(({ moved }) => moved)) travellers.push([positions, step.parent])
  }

  const sourcePath = pathOf(source, bonesOf('source', bearers), times.length)
  const targetPath = pathOf(target, bonesOf('target', bearers), times.length)
  const setLean = leanWith(source, target, lean)
  for (let first = 0; first < times.length; first += frames) {
    sample(first)
    runSteps(source.steps, first)
    if (whole) setLean(first)
    runSteps(target.steps, first)
    sourcePath.note(first)
    targetPath.note(first)
  }
  if (!whole) return baked
  addTravel(sourcePath, targetPath, travellers)
  return [...baked, ...unpose(to.rig, baked)]
}
