import { heap } from '../../../kernel/heap'
import { ROTATION } from '../../../kernel/layout'
import { blendLayers } from '../../frame/blend-layers'
import { listSamples, type Row } from '../../frame/row'
import { sampleAlone, sampled } from '../../posing/sampling'
import { laneOf, type Workspace } from '../../posing/workspace'
import { SPAN } from '../../time/fade'
import { topGroupOf } from '../../time/group'
import { evaluated, type Moment } from '../../time/moment'
import { greatestAngles } from './rotation-range'
import type { Plan } from './plan'

type Posed = Row & { readonly workspace: Workspace; readonly layers: readonly unknown[] }

/** A fade is looked at this often for each unit of time, within these bounds. */
const LOOK_RATE = 30
const FEWEST_LOOKS = 4
const MOST_LOOKS = 64
/** Quaternions that stay within this angle can't look like a half turn, however fast they move. */
const NEAR = /* @__PURE__ */ Math.acos(1 / 3)
export const NO_BONES: readonly number[] = []

/** The tracks that one layer mixes, heaviest first as the fade begins, and their weights then. */
const mixed: number[] = []
const weights: number[] = [0.5]
/** The rotation of each bone on each side of the mix, at two looks running, with signs that follow on. */
let rotations = /* @__PURE__ */ new Float32Array(0)
/** For each bone, the sum of the angles between all the sides. */
let sums = /* @__PURE__ */ new Float64Array(0)
let found = NO_BONES

/**
 * The bones that a mix would flick during the fade of the step that `probe` holds. A mix takes the short way round,
 * so it jumps when two of its rotations pass through half a turn apart. `list` is room for samples.
 */
export function findHalfTurns(skeleton: Posed, probe: Moment, plan: Plan, list: number): readonly number[] {
  const { tracks, program } = skeleton
  found = NO_BONES
  for (let layer = -1; layer <= skeleton.layers.length; layer++) {
    let isSteered = false
    for (let i = 0; i < program.length && !isSteered; i++) {
      if (program[i]?.layer !== layer || program[i]!.blend !== 'mix') continue
      isSteered = topGroupOf(tracks[i].controller) === probe.held
    }
    if (isSteered) lookThrough(skeleton, layer, probe, plan, list)
  }
  return found
}

function lookThrough(skeleton: Posed, layer: number, probe: Moment, plan: Plan, list: number): void {
  const { tracks, program, workspace } = skeleton
  const span = plan.get(probe.heldStep, SPAN)
  let count = 0
  let total = 0
  for (let track = 0; track < program.length; track++) {
    if (program[track]?.layer !== layer) continue
    probe.time = probe.within + span / 2
    probe.heldProgress = 0.5
    tracks[track].controller.evaluate(probe)
    if (evaluated.influence === 0) continue
    total += evaluated.influence
    probe.heldProgress = 0
    tracks[track].controller.evaluate(probe)
    let at = count++
    for (; at > 0 && weights[at - 1] < evaluated.influence; at--) {
      mixed[at] = mixed[at - 1]
      weights[at] = weights[at - 1]
    }
    mixed[at] = track
    weights[at] = evaluated.influence
  }

  const below = total < 1 - 1e-6 ? 1 : 0
  const sides = count + below
  if (below === 0 && layer < 0 && areAlwaysNear(skeleton, count)) return
  const size = workspace.rig.size * 4
  const looks = Math.min(Math.max(Math.ceil(span * LOOK_RATE), FEWEST_LOOKS), MOST_LOOKS) | 0
  if (rotations.length < 2 * sides * size) rotations = new Float32Array(2 * sides * size)
  probe.heldProgress = 0.5
  for (let look = 0; look <= looks; look++) {
    const now = (look & 1) * sides * size
    // Each side follows its own last look. At the first, they all face the first side.
    const last = look === 0 ? now : (~look & 1) * sides * size
    probe.time = probe.within + (span * look) / looks
    if (layer >= 0) listSamples(skeleton, probe, list)
    if (layer >= 0) blendLayers(workspace, program, list, layer)
    const under = layer >= 0 ? workspace.pose : workspace.rest
    for (let side = 0; side < sides; side++) {
      if (side >= below) {
        tracks[mixed[side - below]].controller.evaluate(probe)
        sampled.clipTime = evaluated.clipTime
        sampled.position = evaluated.position
        sampleAlone(workspace, program[mixed[side - below]]!.clip, workspace.spare, under)
      }
      keep(
        side < below ? under : workspace.spare,
        now + side * size,
        look === 0 ? 0 : last + side * size,
        size,
      )
    }
    for (let a = 1; a < sides; a++) for (let b = 0; b < a; b++) compare(now, last, a * size, b * size, size)
  }
}

/** Whether there is no need to look, because no two frames of the mixed clips hold any bone far apart. */
function areAlwaysNear({ program, workspace: { rig } }: Posed, count: number): boolean {
  if (sums.length < rig.size) sums = new Float64Array(rig.size)
  sums.fill(0)
  for (let a = 1; a < count; a++) {
    for (let b = 0; b < a; b++) {
      const angles = greatestAngles(program[mixed[a]]!.clip, program[mixed[b]]!.clip, rig)
      // Three that are each near the others may still go all the way round between them.
      for (let bone = 0; bone < rig.size; bone++)
        if (!(angles[bone] < NEAR && (sums[bone] += angles[bone]) < Math.PI)) return false
    }
  }
  return true
}

/** Copies a pose's rotations to `at`, with the signs that lie nearest to those at `lead`. */
function keep(pose: number, at: number, lead: number, size: number): void {
  const { f32 } = heap
  const numbers = rotations
  for (let i = 0; i < size; i += 4) {
    const from = pose + laneOf(i >> 2) + ROTATION
    for (let c = 0; c < 4; c++) numbers[at + i + c] = f32[from + c * 4]
    if (dot(numbers, at + i, lead + i) < 0) for (let c = 0; c < 4; c++) numbers[at + i + c] *= -1
  }
}

/** Adds the bones on which two sides are past half a turn apart, or may have been since the last look. */
function compare(now: number, last: number, a: number, b: number, size: number): void {
  const numbers = rotations
  for (let i = 0; i < size; i += 4) {
    const after = dot(numbers, now + a + i, now + b + i)
    const before = dot(numbers, last + a + i, last + b + i)
    if (Math.min(after, before) < Math.abs(after - before) / 2 && !found.includes(i >> 2))
      found = [...found, i >> 2]
  }
}

const dot = (numbers: Float32Array, a: number, b: number): number =>
  numbers[a] * numbers[b] +
  numbers[a + 1] * numbers[b + 1] +
  numbers[a + 2] * numbers[b + 2] +
  numbers[a + 3] * numbers[b + 3]
