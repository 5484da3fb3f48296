import type { ChannelOptions } from '../../core/clip'
import { handOver, type SequenceOptions } from '../../core/curves/sequence-options'
import type { Joint } from './hierarchy'
import { writeRotation } from './rotation'

/** Keys that hold one value, from the first frame to the last. */
function hold(times: Float64Array, value: number[]): SequenceOptions {
  if (times.length === 1) return { times, values: value }
  return { times: [0, times[times.length - 1]], values: [...value, ...value] }
}

/** Many exporters write six channels for every joint, and most of those never change. */
function toKeys(times: Float64Array, values: Float64Array, size: number): SequenceOptions {
  for (let i = size; i < values.length; i++) {
    if (values[i] !== values[i - size]) return { times: handOver(times), values: handOver(values) }
  }
  return hold(times, [...values.subarray(0, size)])
}

function isAlwaysZero(positions: Float64Array, axis: number): boolean {
  for (let i = axis; i < positions.length; i += 3) if (positions[i] !== 0) return false
  return true
}

/** Gathers one joint's positions and rotations, frame by frame. */
export class JointKeys {
  readonly #joint: Joint
  readonly #positions: Float64Array
  readonly #rotations: Float64Array

  constructor(joint: Joint, frames: number) {
    this.#joint = joint
    this.#positions = new Float64Array(joint.moves.length > 0 ? frames * 3 : 0)
    this.#rotations = new Float64Array(joint.turns.length > 0 ? frames * 4 : 0)
  }

  /** Takes the joint's numbers from a frame's. */
  add(frame: number, row: Float64Array): void {
    const { moves, turns } = this.#joint
    for (let i = 0; i < moves.length; i++) this.#positions[frame * 3 + moves[i].axis] = row[moves[i].column]
    if (turns.length > 0) writeRotation(turns, row, this.#rotations, frame * 4)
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
  #withOffset(): Float64Array {
    const positions = this.#positions
    this.#joint.position.forEach((offset, axis) => {
      if (offset === 0 || !isAlwaysZero(positions, axis)) return
      for (let i = axis; i < positions.length; i += 3) positions[i] = offset
    })
    return positions
  }
}
