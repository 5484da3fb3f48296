import { isAllOrNothing } from '../../core/posing/layer-stack'
import type { LayerPlan, TrackSample } from '../../core/posing/poser'
import type { Workspace } from '../../core/posing/workspace'
import { heap } from '../../kernel/heap'

/** A layer, with the samples that have some weight. The heaviest comes first. */
export interface Playing {
  plan: LayerPlan
  samples: TrackSample[]
}

const isOpaque = ({ plan }: Playing): boolean =>
  isAllOrNothing({ weight: plan.layer.fader.value, isSharp: plan.isSharp })

/** For each bone, a bit for each of its position, rotation and scale that some of the samples have. */
function channelsOf(samples: TrackSample[], bones: number): Uint8Array {
  const bits = new Uint8Array(bones)
  for (const { clip } of samples) for (const { bone, part } of clip.channels) bits[bone] |= 1 << part
  return bits
}

/** A layer's mask, without the bones on which a higher layer hides all that it does. */
function shownPart(layer: Playing, above: Playing[], bones: number): Float32Array | undefined {
  const own = layer.plan.mask?.floats.slice(0, bones)
  const covers = above.filter((each) => isOpaque(each) && each.samples[0].at.influence >= 1)
  if (!isOpaque(layer) || covers.length === 0) return own
  const shown = own ?? new Float32Array(bones).fill(1)
  const moved = channelsOf(layer.samples, bones)
  for (const { plan, samples } of covers) {
    const mask = plan.mask?.floats
    channelsOf([samples[0]], bones).forEach((replaced, bone) => {
      if (mask?.[bone] !== 0 && (moved[bone] & ~replaced) === 0) shown[bone] = 0
    })
  }
  return shown
}

/** The address of each layer's mask, or 0. Characters with equal masks share one copy, which stays in the cache. */
export function listMasks(layers: Playing[], workspace: Workspace): number[] {
  return layers.map((layer, i) => {
    const mask = shownPart(layer, layers.slice(i + 1), workspace.rig.size)
    if (!mask) return 0
    return workspace.share(`mask ${mask}`, () => {
      const address = workspace.claim(mask.length)
      heap.f32.set(mask, address)
      return address
    })
  })
}
