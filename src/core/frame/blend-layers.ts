import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { ALIGN, SKIP_RESTING, WEIGHT } from '../../kernel/layout'
import { cells } from '../memory/cells'
import { addDifference, sampled, startSums } from '../posing/sampling'
import type { Workspace } from '../posing/workspace'
import type { Program, Sampler } from './program'
import { CLIP_TIME, COUNT, INFLUENCE, LAYER_WEIGHT, POSITION, SAMPLE, SAMPLES, TRACK } from './row'

/** Loads the sample at an address into `sampled`. */
export function loadSample(program: Program, at: number): Sampler {
  sampled.clipTime = cells[at + CLIP_TIME]
  sampled.position = cells[at + POSITION]
  sampled.influence = cells[at + INFLUENCE]
  return program[cells[at + TRACK] | 0]!
}

export const endOfSamples = (list: number): number => list + SAMPLES + (cells[list + COUNT] | 0) * SAMPLE

/** Blends a list of samples into the workspace's `pose`, layer on layer; or only those below the layer `until`. */
export function blendLayers(
  workspace: Workspace,
  program: Program,
  list: number,
  until = program.length,
): void {
  const { rest, pose, spare, groups } = workspace
  const last = endOfSamples(list)
  let below = rest
  /** Which positions and scales of the pose so far may have left rest, if one clip's `departures` says it. */
  let departures: symbol | undefined
  for (let start = list + SAMPLES, end = start; start < last; start = end) {
    const { layer, blend, mask, isSharp, clip } = program[cells[start + TRACK] | 0]!
    if (layer >= until) break
    while (end < last && program[cells[end + TRACK] | 0]!.layer === layer) end += SAMPLE
    // An opaque layer's mask can choose what is sampled, and nothing is left to blend.
    const isOpaque = cells[start + LAYER_WEIGHT] === 1 && (blend === 'additive' ? mask === 0 : isSharp)
    const out = isOpaque ? pose : spare
    if (blend === 'additive') {
      if (below !== out) workspace.copyPose(below, out)
      for (let at = start; at < end; at += SAMPLE) {
        const sampler = loadSample(program, at)
        addDifference(workspace, sampler.clip, sampler.reference, out)
      }
      departures = undefined
    } else {
      // Most positions and scales in most clips are the rest pose's, and over the rest pose they change nothing.
      const isSparse = blend === 'mix' && (below === rest || departures === clip.departures)
      const flags = isSparse ? ALIGN | SKIP_RESTING : blend === 'mix' ? ALIGN : 0
      departures = sum(workspace, program, start, end, flags, isOpaque ? mask : 0)
      kernel.resolve(workspace.sums, below, out, groups, flags & ALIGN)
      workspace.isSumming = false
    }
    if (!isOpaque) {
      heap.f32[WEIGHT] = cells[start + LAYER_WEIGHT]
      kernel.blend(below, spare, pose, groups, mask || workspace.everyBone)
    }
    below = pose
  }
  if (below !== pose) workspace.copyPose(below, pose)
}

/** Adds up one layer's samples. Returns their `departures`, if they all have the same and it skipped the rest. */
function sum(
  workspace: Workspace,
  program: Program,
  start: number,
  end: number,
  flags: number,
  mask: number,
): symbol | undefined {
  const { departures } = program[cells[start + TRACK] | 0]!.clip
  let differ = false
  startSums(workspace)
  for (let at = start; at < end; at += SAMPLE) {
    const { clip } = loadSample(program, at)
    if (clip.departures !== departures) differ = true
    heap.f32[WEIGHT] = sampled.influence
    clip.accumulate(sampled, workspace.sums, flags, mask)
  }
  if (!(flags & SKIP_RESTING)) return undefined
  for (let at = start; differ && at < end; at += SAMPLE) {
    heap.f32[WEIGHT] = cells[at + INFLUENCE]
    program[cells[at + TRACK] | 0]!.clip.addResting(workspace.sums, mask)
  }
  return differ ? undefined : departures
}
