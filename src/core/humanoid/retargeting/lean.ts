import { vec3 } from 'gl-matrix'
import { lineage } from '../../rig/hierarchy'
import type { Place } from '../places'
import type { Body } from './body'
import { between, middle, turnTowards } from './directions'
import { runSteps, type PosedBody } from './posed-body'

/** In radians: how far a trunk may point from the source's, and how much of a greater stoop it gives up. */
const SLACK = 0.11

/** From the hips to the middle of the neck, for each frame. */
function trunkOf({ parts }: Body, places: Place[]): Float64Array {
  const [hips, head, neck = head] = (['hips', 'head', 'neck'] as const).map(
    (part) => places[parts.get(part)!]?.position,
  )
  const trunk = new Float64Array(hips.length)
  middle(trunk, neck, head)
  between(trunk, hips, trunk)
  return trunk
}

/**
 * Backs with other bones bend differently, though each bone turns alike. Returns what sets `lean`, for a block of
 * frames, to the turn that brings the target's trunk back near the source's.
 */
export function leanWith(source: PosedBody, target: PosedBody, lean: Float64Array): (first: number) => void {
  const [from, to] = [source.body, target.body]
  const stoop = vec3.angle(trunkOf(from, from.rest), trunkOf(to, to.rest))
  const slack = Math.max(SLACK, stoop - SLACK)
  const bones = (['hips', 'neck', 'head'] as const).flatMap((part) => lineage(to.rig, to.parts.get(part)))
  const steps = target.steps.filter(({ bone }) => bones.includes(bone))
  const none = lean.slice()

  return (first) => {
    lean.set(none)
    runSteps(steps, first)
    turnTowards(lean, trunkOf(to, target.places), trunkOf(from, source.places), slack)
  }
}
