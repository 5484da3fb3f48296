import type { ChannelOptions } from '../../core/clip'
import type { SequenceOptions } from '../../core/curves/sequence-options'
import type { Joint } from './hierarchy'

const HALF_RADIANS = Math.PI / 360

/** Keys that hold one value, from the first frame to the last. */
function hold(times: Float64Array, value: ArrayLike<number>): SequenceOptions {
  const ends = times.length > 1 ? [0, times[times.length - 1]] : [0]
  return { times: ends, values: ends.flatMap(() => Array.from(value)) }
}

/** Many exporters write six channels for every joint, and most of those never change. */
function toKeys(times: Float64Array, values: Float32Array, size: number): SequenceOptions {
  for (let i = size; i < values.length; i++) if (values[i] !== values[i - size]) return { times, values }
  return hold(times, values.subarray(0, size))
}

function isAlwaysZero(positions: Float32Array, axis: number): boolean {
  for (let i = axis; i < positions.length; i += 3) if (positions[i] !== 0) return false
  return true
}

/** Gathers one joint's positions and rotations, frame by frame. */
export class JointKeys {
  readonly #joint: Joint
  readonly #positions: Float32Array
  readonly #rotations: Float32Array

  constructor(joint: Joint, frames: number) {
    this.#joint = joint
    this.#positions = new Float32Array(joint.moves.length > 0 ? frames * 3 : 0)
    this.#rotations = new Float32Array(joint.turns.length > 0 ? frames * 4 : 0)
  }

  /** Takes the joint's numbers from a frame's. */
  add(frame: number, row: Float64Array): void {
    const { moves, turns } = this.#joint
    for (let i = 0; i < moves.length; i++) this.#positions[frame * 3 + moves[i].axis] = row[moves[i].column]
    if (turns.length === 0) return

    let x = 0
    let y = 0
    let z = 0
    let w = 1
    for (let i = 0; i < turns.length; i++) {
      const { column, axis } = turns[i]
      if (row[column] === 0) continue
      const cos = Math.cos(row[column] * HALF_RADIANS)
      const sin = Math.sin(row[column] * HALF_RADIANS)
      // The product with the turn (a, b, c, cos). gl-matrix would box each angle on its way in.
      const a = axis === 0 ? sin : 0
      const b = axis === 1 ? sin : 0
      const c = axis === 2 ? sin : 0
      const nextX = x * cos + w * a + y * c - z * b
      const nextY = y * cos + w * b + z * a - x * c
      const nextZ = z * cos + w * c + x * b - y * a
      w = w * cos - x * a - y * b - z * c
      x = nextX
      y = nextY
      z = nextZ
    }
    const rotations = this.#rotations
    rotations[frame * 4] = x
    rotations[frame * 4 + 1] = y
    rotations[frame * 4 + 2] = z
    rotations[frame * 4 + 3] = w
  }

  /** A joint has both channels even where the file keys neither, so that a blend weighs all of it alike. */
  toChannels(target: number, times: Float64Array): ChannelOptions[] {
    const { isEnd, moves, turns, position: offset } = this.#joint
    if (isEnd && moves.length + turns.length === 0) return []
    const position = moves.length > 0 ? toKeys(times, this.#withOffset(), 3) : hold(times, offset)
    const quaternion = turns.length > 0 ? toKeys(times, this.#rotations, 4) : hold(times, [0, 0, 0, 1])
    return [
      { target, property: 'position', sequence: position },
      { target, property: 'quaternion', sequence: quaternion },
    ]
  }

  /**
   * A position channel replaces its part of the offset. Some exporters write 0 throughout for a joint that
   * only turns, which would fold the bone up, so such a channel counts as missing.
   */
  #withOffset(): Float32Array {
    const positions = this.#positions
    this.#joint.position.forEach((offset, axis) => {
      if (offset === 0 || !isAlwaysZero(positions, axis)) return
      for (let i = axis; i < positions.length; i += 3) positions[i] = offset
    })
    return positions
  }
}
