import { heap } from '../../../kernel/heap'
import { ROTATION } from '../../../kernel/layout'
import type { LayerPlan, Poser } from '../../posing/poser'
import { laneOf } from '../../posing/workspace'

/** A fade is looked at this often for each unit of time, within these bounds. */
const LOOK_RATE = 30
const FEWEST_LOOKS = 4
const MOST_LOOKS = 64

const dot = (numbers: Float32Array, a: number, b: number): number =>
  numbers[a] * numbers[b] +
  numbers[a + 1] * numbers[b + 1] +
  numbers[a + 2] * numbers[b + 2] +
  numbers[a + 3] * numbers[b + 3]

/** The rotations of the poses that a layer mixes, at two moments running, with signs that follow on. */
class Sides {
  readonly #bones: number
  readonly #count: number
  readonly #rotations: Float32Array
  #looks = 0
  #next = 0

  constructor(bones: number, count: number) {
    this.#bones = bones
    this.#count = count
    this.#rotations = new Float32Array(2 * count * bones * 4)
  }

  /** Takes the next side's rotations from the pose at an address. */
  read(pose: number): void {
    const rotations = this.#rotations
    const { f32 } = heap
    const at = this.#start(this.#looks, this.#next++)
    // Each follows its own last look. At the first, they all face the first side.
    const lead = this.#looks === 0 ? 0 : this.#start(this.#looks - 1, this.#next - 1)
    for (let bone = 0; bone < this.#bones; bone++) {
      const to = at + bone * 4
      for (let c = 0, from = pose + laneOf(bone) + ROTATION; c < 4; c++) rotations[to + c] = f32[from + c * 4]
      if (dot(rotations, to, lead + bone * 4) < 0) for (let c = 0; c < 4; c++) rotations[to + c] *= -1
    }
  }

  /** Ends a look. Adds the bones on which two sides are past half a turn apart, or may have been since the last. */
  compare(found: Set<number>): void {
    const rotations = this.#rotations
    const look = this.#looks++
    const last = Math.max(0, look - 1)
    this.#next = 0
    for (let a = 1; a < this.#count; a++) {
      for (let b = 0; b < a; b++) {
        const [nowA, nowB] = [this.#start(look, a), this.#start(look, b)]
        const [lastA, lastB] = [this.#start(last, a), this.#start(last, b)]
        for (let at = 0; at < this.#bones * 4; at += 4) {
          const now = dot(rotations, nowA + at, nowB + at)
          const before = dot(rotations, lastA + at, lastB + at)
          if (Math.min(now, before) < Math.abs(now - before) / 2) found.add(at / 4)
        }
      }
    }
  }

  #start(look: number, side: number): number {
    return ((look & 1) * this.#count + side) * this.#bones * 4
  }
}

/**
 * Adds the bones that a layer's mix would flick during a fade. A mix takes the short way round, so it jumps when two
 * of its rotations pass through half a turn apart. `evaluate` sets the controllers to a time since the fade began, with
 * weight on each state that takes part.
 */
export function findHalfTurns(
  poser: Poser,
  plan: LayerPlan,
  span: number,
  evaluate: (elapsed: number) => void,
  found: Set<number>,
): void {
  const { workspace } = poser
  evaluate(span / 2)
  const samples = plan.samples.filter(({ at }) => at.influence > 0)
  const showsBelow = samples.reduce((sum, { at }) => sum + at.influence, 0) < 1 - 1e-6
  const sides = new Sides(workspace.rig.size, samples.length + Number(showsBelow))
  const looks = Math.min(Math.max(Math.ceil(span * LOOK_RATE), FEWEST_LOOKS), MOST_LOOKS)
  for (let look = 0; look <= looks; look++) {
    evaluate((span * look) / looks)
    poser.blend(plan)
    if (showsBelow) sides.read(workspace.pose)
    for (const sample of samples) {
      sample.isolate(workspace, workspace.spare, workspace.pose)
      sides.read(workspace.spare)
    }
    sides.compare(found)
  }
}
