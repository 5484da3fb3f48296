import { POSE_GROUP } from '../../kernel/layout'
import { compareLayers, type Layer } from '../blending/layer'
import { maskWeights } from '../blending/mask'
import { sortRun } from '../blending/precedence'
import type { Clip } from '../clip'
import type { Track } from '../track'
import { bindClip } from './bind-clip'
import { bindPoseOf } from './bind-pose'
import { Block } from './block'
import type { Opacity } from './layer-stack'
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
  /** Whether the mask, if it has one, gives each bone all or nothing. */
  isSharp: boolean
  samples: TrackSample[]
  seenWeight: number
}

const opacity: Opacity = { weight: 0.5, mask: 0, isSharp: true }

/** Blends a character's layers of clips into a local pose. */
export class Poser {
  readonly workspace: Workspace
  /** From the bottom up. */
  plans: LayerPlan[] = []
  /** Blends in its place while a transition is under way. */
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

  /** Leaves the blend, as the controllers stand now, in the workspace's `pose`; or only what lies below a layer. */
  blend(until?: LayerPlan): void {
    const { plans } = this
    const { stack } = this.workspace
    stack.begin()
    for (let p = 0; p < plans.length && plans[p] !== until; p++) {
      const plan = plans[p]
      opacity.weight = plan.layer.fader.value
      opacity.mask = plan.mask ? plan.mask.address : 0
      opacity.isSharp = plan.isSharp
      if (opacity.weight > 0) this.#lay(plan)
    }
    stack.end()
  }

  #lay({ layer: { blend }, samples }: LayerPlan): void {
    const { stack } = this.workspace
    sortRun(samples, 0, samples.length, blend === 'additive')
    if (blend === 'additive') return stack.add(samples, opacity)
    let count = 0
    while (count < samples.length && samples[count].at.influence > 0) count++
    stack.mix(samples, count, opacity, blend === 'mix')
  }

  #plan(layer: Layer): LayerPlan {
    const weights = layer.mask && maskWeights(layer.mask, this.workspace.rig)
    const plan: LayerPlan = {
      layer,
      mask: weights && new Block(weights.length),
      isSharp: weights?.every(Number.isInteger) ?? true,
      samples: [],
      seenWeight: NaN,
    }
    if (weights) plan.mask?.floats.set(weights)
    this.plans = this.plans.concat(plan).sort((a, b) => compareLayers(a.layer, b.layer))
    return plan
  }
}
