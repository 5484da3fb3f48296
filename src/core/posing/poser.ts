import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { ALIGN, POSE_GROUP, SKIP_RESTING, WEIGHT } from '../../kernel/layout'
import { compareLayers, type Layer } from '../blending/layer'
import { maskWeights } from '../blending/mask'
import { sortRun } from '../blending/precedence'
import type { Clip } from '../clip'
import type { Track } from '../track'
import { bindClip } from './bind-clip'
import { bindPoseOf } from './bind-pose'
import { Block } from './block'
import type { PackedClip } from './packed-clip'
import { Sample } from './sample'
import type { Workspace } from './workspace'

/** A frame of a clip. */
export interface Frame {
  clip: Clip
  time: number
}

export class TrackSample extends Sample {
  readonly track: Track
  /** Holds the reference pose, when that is a frame of a clip. */
  frame: Block | undefined = undefined

  constructor(clip: PackedClip, track: Track) {
    super(clip, track.controller)
    this.track = track
  }
}

/** One layer's samples on one character. */
export interface LayerPlan {
  layer: Layer
  mask: Block | undefined
  samples: TrackSample[]
  seenWeight: number
}

/** Mixes, or else sums, the first `count` samples over the pose `below`. The heaviest comes first. */
export function mixSamples(
  { sums, rest, groups }: Workspace,
  samples: readonly Pick<Sample, 'clip' | 'at'>[],
  count: number,
  below: number,
  out: number,
  mix: boolean,
): void {
  // Most positions and scales in most clips are the rest pose's, and over the rest pose they change nothing.
  const sparse = mix && below === rest
  let differ = false
  for (let s = 0; s < count; s++) {
    if (samples[s].clip.departures !== samples[0].clip.departures) differ = true
    heap.f32[WEIGHT] = samples[s].at.influence
    samples[s].clip.accumulate(samples[s].at, sums, sparse ? ALIGN | SKIP_RESTING : mix ? ALIGN : 0)
  }
  for (let s = 0; sparse && differ && s < count; s++) {
    heap.f32[WEIGHT] = samples[s].at.influence
    samples[s].clip.addResting(sums)
  }
  kernel.resolve(sums, below, out, groups, mix ? 1 : 0)
}

/** Blends a character's layers of clips into a local pose. */
export class Poser {
  readonly workspace: Workspace
  /** From the bottom up. */
  plans: LayerPlan[] = []
  /** Blends in its place while a transition is carrying the old pose over. */
  smoother: { blend(): void } | undefined = undefined
  /** Gives the clip that a track really samples, when root motion has taken the travel out. */
  adapt: ((track: Track, clip: PackedClip) => PackedClip) | undefined = undefined

  constructor(workspace: Workspace) {
    this.workspace = workspace
  }

  /** Throws, having changed nothing, if the layer's mask names a bone that the rig lacks. */
  add(track: Track, clip: PackedClip, reference: Frame | 'bind' | 'rest'): void {
    const { workspace } = this
    const { layer } = track
    const referenceClip =
      typeof reference === 'object' ? bindClip(reference.clip, workspace.rig).bones : undefined
    const plan = this.plans.find((each) => each.layer === layer) ?? this.#plan(layer)
    const sample = new TrackSample(this.adapt?.(track, clip) ?? clip, track)
    plan.samples = plan.samples.concat(sample)
    sample.reference = reference === 'bind' ? bindPoseOf(workspace) : workspace.rest
    if (typeof reference === 'string' || !referenceClip) return
    const frame = new Sample(referenceClip, {
      clipTime: reference.time,
      position: reference.time,
      influence: 1,
    })
    sample.frame = new Block(workspace.groups * POSE_GROUP)
    sample.reference = sample.frame.address
    frame.isolate(workspace, sample.reference)
    frame.release()
  }

  remove(track: Track): void {
    const plan = this.plans.find((each) => each.layer === track.layer)
    const sample = plan?.samples.find((each) => each.track === track)
    if (!plan || !sample) return
    sample.release()
    sample.frame?.free()
    plan.samples = plan.samples.filter((each) => each !== sample)
    if (plan.samples.length > 0) return
    plan.mask?.free()
    this.plans = this.plans.filter((each) => each !== plan)
  }

  /** Whether the blend would differ from when this was last asked. */
  hasChanged(): boolean {
    let changed = this.smoother !== undefined
    for (let p = 0; p < this.plans.length; p++) {
      const plan = this.plans[p]
      const { samples } = plan
      if (plan.seenWeight !== plan.layer.fader.value) changed = true
      plan.seenWeight = plan.layer.fader.value
      for (let s = 0; s < samples.length; s++) {
        if (samples[s].hasChanged(samples[s].track.runsOn) && plan.seenWeight > 0) changed = true
      }
    }
    return changed
  }

  /** Leaves the blend, as the controllers stand now, in the workspace's `pose`. */
  blend(): void {
    const { workspace } = this
    const { pose, spare, groups } = workspace
    let below = workspace.rest
    for (let p = 0; p < this.plans.length; p++) {
      const plan = this.plans[p]
      const weight = plan.layer.fader.value
      if (weight === 0) continue
      const whole = weight >= 1 && !plan.mask
      this.blendLayer(plan, below, whole ? pose : spare)
      if (!whole) {
        heap.f32[WEIGHT] = Math.min(1, weight)
        kernel.blend(below, spare, pose, groups, plan.mask ? plan.mask.address : workspace.everyBone)
      }
      below = pose
    }
    if (below !== pose) workspace.copyPose(below, pose)
  }

  /** Writes one layer's result over `below` to `out`, before the layer's own weight and mask. */
  blendLayer({ layer, samples }: LayerPlan, below: number, out: number): void {
    const { workspace } = this
    sortRun(samples, 0, samples.length, layer.blend === 'additive')
    if (layer.blend === 'additive') {
      if (below !== out) workspace.copyPose(below, out)
      for (let s = 0; s < samples.length; s++) samples[s].addTo(workspace, out)
      return
    }
    let count = 0
    while (count < samples.length && samples[count].at.influence > 0) count++
    mixSamples(workspace, samples, count, below, out, layer.blend === 'mix')
  }

  #plan(layer: Layer): LayerPlan {
    const weights = layer.mask && maskWeights(layer.mask, this.workspace.rig)
    const plan: LayerPlan = {
      layer,
      mask: weights && new Block(weights.length),
      samples: [],
      seenWeight: NaN,
    }
    if (weights) plan.mask?.floats.set(weights)
    this.plans = this.plans.concat(plan).sort((a, b) => compareLayers(a.layer, b.layer))
    return plan
  }
}
