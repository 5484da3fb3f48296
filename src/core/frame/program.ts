import { compareOrder } from '../blending/feed'
import { BASE_LAYER, compareLayers, type Blend } from '../blending/layer'
import type { PackedClip } from '../posing/packed-clip'
import type { Workspace } from '../posing/workspace'
import type { Track } from '../track'

/** How one track is sampled and blended. */
export interface Sampler {
  readonly clip: PackedClip
  /** Its layer's place in the stack, from the bottom up; -1 for the base layer, whose weight is always 1. */
  readonly layer: number
  readonly blend: Blend
  /** Addresses, as in `BoneBinding`. */
  readonly mask: number
  readonly isSharp: boolean
  readonly reference: number
  /** In an additive layer, its turn. In others, what breaks a tie in weight. */
  readonly rank: number
  /** Whether its clip moves on after its end. */
  readonly runsOn: boolean
  /** Its own irrational factor in the samples' checksum. */
  readonly salt: number
}

/** A sampler for each of a skeleton's tracks that moves bones. All skeletons of one structure share one program. */
export type Program = readonly (Sampler | undefined)[]

/** The program lasts until `user` leaves the workspace. */
export function compileProgram(workspace: Workspace, tracks: readonly Track[], user: object): Program {
  const layers = [...new Set(tracks.map(({ layer }) => layer))].sort(compareLayers)
  const added = tracks.filter(({ layer }) => layer.blend === 'additive').sort(compareOrder)
  const program = tracks.map((track, index): Sampler | undefined => {
    const { bones, layer, clip } = track
    if (!bones) return undefined
    return {
      clip: bones.clip,
      layer: layer === BASE_LAYER ? -1 : layers.indexOf(layer),
      blend: layer.blend,
      mask: bones.mask,
      isSharp: bones.isSharp,
      reference: bones.reference,
      rank: layer.blend === 'additive' ? added.indexOf(track) : clip.rank,
      runsOn: clip.runsOn,
      salt: Math.sqrt(index + Math.E),
    }
  })
  return workspace.share(`program ${program.map(describe)}`, () => program, user)
}

function describe(sampler: Sampler | undefined): string {
  if (!sampler) return ''
  const { clip, layer, blend, mask, reference, rank, runsOn, isSharp } = sampler
  return `${clip.serial} ${layer} ${blend} ${mask} ${isSharp} ${reference} ${rank} ${runsOn}`
}
