import { addScaled, rotate } from '../columns'
import type { Place } from '../places'
import { mix } from '../vectors'
import type { Body } from './body'
import { middle, PLUS } from './directions'
import { keep, type PosedBody } from './posed-body'

/** A body's way through a clip. Heights are from its floor, but for the centres'. */
export interface Path {
  body: Body
  /** Three numbers a frame. */
  centres: Float64Array
  /** The height of the lower sole. */
  feet: Float64Array
  /** The height of the lowest joint that is not in a foot. */
  lowest: Float64Array
  /** Takes down where the body is in the block of frames from `first` on. */
  note: (first: number) => void
}

/** As shares of the hips' height: how deep in the flesh a joint is, and the most that noise takes a foot down. */
const FLESH = 0.06
const NOISE = 0.1

/** Lowers `heights`, from frame `first` on, to those of `points` over `level`. */
function lower(heights: Float64Array, first: number, points: Float64Array, level: number): void {
  for (let frame = first, y = 1; frame < heights.length && y < points.length; frame++, y += 3) {
    heights[frame] = Math.min(heights[frame], points[y] - level)
  }
}

export function pathOf({ body, places }: PosedBody, joints: number[], frames: number): Path {
  const { contacts, floor } = body
  const [centres, feet, lowest] = [3, 1, 1].map((size) => new Float64Array(frames * size).fill(Infinity))
  const [left, right] = body.centre.map((bone) => places[bone].position)
  const points = left.slice()
  const note = (first: number): void => {
    for (const { bone, reach, height } of contacts) {
      rotate(points, places[bone].rotation, reach)
      addScaled(points, places[bone].position, points, PLUS)
      lower(feet, first, points, floor + height)
    }
    for (const bone of joints) lower(lowest, first, places[bone].position, floor)
    middle(points, left, right)
    keep(centres, points, first, 3)
  }
  return { body, centres, feet, lowest, note }
}

/**
 * How far each frame is above the floor that the body was measured on. A clip with no known floor stands on the
 * level that it keeps returning to, and frames that noise takes under that level are raised to it.
 */
function levelsOf({ body, feet, lowest }: Path): Float64Array {
  if (body.standing) return new Float64Array(feet.length)
  const touches = feet.map((foot, frame) => Math.min(foot, lowest[frame] - FLESH * body.height))
  const sorted = touches.slice().sort()
  const level = Math.min(sorted[sorted.length >> 1], sorted[0] + NOISE * body.height)
  return touches.map((touch) => Math.min(level, touch))
}

/** Moves the target's topmost bones, so that it travels as the source does and meets the floor with it. */
export function addTravel(
  source: Path,
  target: Path,
  bones: [positions: Float64Array, parent: Place][],
): void {
  const scale = target.body.height / source.body.height || 0
  const [start, home] = [source, target].map(({ body: { centre, rest } }) =>
    mix(rest[centre[0]].position, rest[centre[1]].position),
  )
  const levels = levelsOf(source)
  const travel = new Float64Array(source.centres.length)
  for (let frame = 0, at = 0; frame < levels.length; frame++, at += 3) {
    for (let c = 0; c < 3; c += 2) {
      travel[at + c] = home[c] + (source.centres[at + c] - start[c]) * scale - target.centres[at + c]
    }
    // Other proportions would leave it above or below the floor. On its feet they decide, unless a knee would sink.
    const byFeet = (source.feet[frame] - levels[frame]) * scale - target.feet[frame]
    const byLowest = (source.lowest[frame] - levels[frame]) * scale - target.lowest[frame]
    const upright = Math.max(byFeet, Math.min(byLowest, -target.lowest[frame]))
    const stance = (source.centres[at + 1] - source.body.floor - source.feet[frame]) / source.body.height
    const onFeet = Math.min(1, Math.max(0, 4 * stance - 0.5)) || 0
    travel[at + 1] = onFeet * upright + (1 - onFeet) * byLowest
  }
  const local = travel.slice()
  for (const [positions, parent] of bones) {
    // Nothing above these bones moves, so their parents' first frames stand for all.
    rotate(local, parent.rotation.subarray(0, 4), travel, -1)
    addScaled(positions, positions, local, Float64Array.of(1 / parent.scale[0]))
  }
}
