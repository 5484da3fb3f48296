import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { BLOCK_ENTRY, CLIP_HEADER, FRACTION, ROTATION, SCALE, SUMS_GROUP, WEIGHTS } from '../../kernel/layout'
import { type Curve, type Playhead } from '../curves/curve'
import type { Rig } from '../rig/rig'
import { Block } from '../memory/block'
import { blockOf, justBefore, planFrames, type BoneChannel } from './plan-frames'
import { withoutDust } from './workspace'

const sample = /* @__PURE__ */ new Float64Array(4)

let created = 0

const isRotation = (block: number): boolean => block % 3 === 1
const sizeOf = (block: number): number => (isRotation(block) ? 16 : 12)

/** The channels' distinct blocks: rotations, then vectors. */
function listBlocks(channels: BoneChannel[]): number[] {
  return [...new Set(channels.map(blockOf))].sort((a, b) => sizeOf(b) - sizeOf(a) || a - b)
}

/** A clip's time is cut into this many even stretches for each frame, so that finding a frame takes no search. */
const STRETCHES = 8

/** For each stretch, the frame that its middle lies in. */
function indexFrames(times: Float64Array): Int32Array {
  const last = times.length - 1
  const step = (times[last] - times[0]) / (last * STRETCHES)
  let frame = 0
  return Int32Array.from({ length: last * STRETCHES + 1 }, (_, stretch) => {
    while (frame < last - 1 && times[frame + 1] <= times[0] + (stretch + 0.5) * step) frame++
    return frame
  })
}

/** A clip's bone channels in the kernel's layout. It is in the kernel's memory only while something plays it. */
export class PackedClip {
  readonly serial = created++
  readonly channels: readonly BoneChannel[]
  /** Whether time makes any difference to it. */
  readonly moves: boolean
  /** Equal for clips that move the same positions and scales away from rest. */
  readonly departures: symbol
  readonly words: Float32Array
  readonly times: Float64Array
  readonly #exact: { curve: Curve; at: number }[]
  readonly #index: Int32Array
  /** Stretches in a unit of time. */
  readonly #stretchRate: number
  #block: Block | undefined = undefined
  #address = 0
  #users = 0

  constructor(channels: BoneChannel[], rig: Rig) {
    const { times, moving, constant, resting, exact } = planFrames(channels, rig)
    const movingBlocks = listBlocks(moving)
    const inMovingBlock = new Set(movingBlocks)
    // A constant lane rides for nothing in a block that moves anyway.
    const framed = [...moving, ...constant.filter((channel) => inMovingBlock.has(blockOf(channel)))]
    const still = [...exact, ...constant.filter((channel) => !inMovingBlock.has(blockOf(channel)))]
    const restless = listBlocks(still.filter((channel) => !resting.has(channel)))
    const stillBlocks = [...new Set([...restless, ...listBlocks(still)])]
    const total = (blocks: number[]): number => blocks.reduce((sum, block) => sum + sizeOf(block), 0)
    const stillAt = CLIP_HEADER + (movingBlocks.length + stillBlocks.length) * BLOCK_ENTRY
    const framesAt = stillAt + total(stillBlocks)
    const frameSize = total(movingBlocks)

    this.channels = channels
    this.departures = Symbol.for([...movingBlocks, ...restless].filter((block) => !isRotation(block)).join())
    this.moves = moving.length + exact.length > 0
    this.times = Float64Array.from(times)
    this.#index = indexFrames(this.times)
    this.#stretchRate = ((times.length - 1) * STRETCHES) / (times.at(-1)! - times[0])
    this.words = new Float32Array(framesAt + frameSize * times.length)
    const integers = new Int32Array(this.words.buffer)
    const counts = [movingBlocks, stillBlocks].flatMap((blocks) => {
      const rotations = blocks.filter(isRotation).length
      return [rotations, blocks.length - rotations]
    })
    integers.set([...counts, frameSize, framesAt, stillBlocks.length - restless.length])

    /** Writes the blocks' entries, and returns where each channel's lane starts. */
    const enter = (blocks: number[], members: BoneChannel[], entry: number, at: number): number[] => {
      const places = new Map<number, [entry: number, at: number]>()
      for (const block of blocks) {
        const group = Math.floor(block / 3)
        const sums = group * SUMS_GROUP
        integers.set(
          [sums + [0, ROTATION, SCALE][block % 3], sums + WEIGHTS + (block % 3) * 4, group * 4],
          entry,
        )
        places.set(block, [entry, at])
        entry += BLOCK_ENTRY
        at += sizeOf(block)
      }
      return members.map((channel) => {
        const [entry, at] = places.get(blockOf(channel))!
        this.words[entry + 4 + (channel.bone & 3)] = 1
        return at + (channel.bone & 3)
      })
    }
    const framedLanes = enter(movingBlocks, framed, CLIP_HEADER, framesAt)
    const stillLanes = enter(stillBlocks, still, CLIP_HEADER + movingBlocks.length * BLOCK_ENTRY, stillAt)

    const at = { clipTime: 0, position: 0 }
    for (let i = exact.length; i < still.length; i++) writeLane(still[i].curve, at, this.words, stillLanes[i])
    times.forEach((time, frame) => {
      at.clipTime = time === times[frame + 1] ? justBefore(time) : time
      framed.forEach(({ curve }, i) => writeLane(curve, at, this.words, framedLanes[i] + frame * frameSize))
    })
    this.#exact = exact.map(({ curve }, i) => ({ curve, at: stillLanes[i] }))
  }

  retain(): void {
    if (!this.#block) {
      this.#block = new Block(this.words.length)
      this.#address = this.#block.address
      this.#block.floats.set(this.words)
    }
    this.#users++
  }

  release(): void {
    if (--this.#users > 0) return
    this.#block?.free()
    this.#block = undefined
  }

  /** Adds its pose at the playhead to `sums`, times the kernel's WEIGHT and the mask at an address, if any. */
  accumulate(at: Playhead, sums: number, flags: number, mask: number): void {
    const { times } = this
    const exact = this.#exact
    for (let i = 0; i < exact.length; i++)
      writeLane(exact[i].curve, at, heap.f32, this.#address + exact[i].at)
    const last = times.length - 1
    let frame = 0
    if (last > 0) {
      const time = at.clipTime
      const stretch = (time - times[0]) * this.#stretchRate
      frame = this.#index[stretch > 0 ? Math.min(stretch, last * STRETCHES) | 0 : 0]
      while (frame > 0 && times[frame] > time) frame--
      while (frame < last - 1 && times[frame + 1] <= time) frame++
      const isPast = time >= times[frame + 1]
      heap.f32[FRACTION] = isPast
        ? 1
        : time > times[frame]
          ? (time - times[frame]) / (times[frame + 1] - times[frame])
          : 0
    }
    kernel.accumulate(this.#address, frame, sums, flags, mask)
  }

  /** Follows `accumulate` with SKIP_RESTING, once every clip of the blend has had its turn. */
  addResting(sums: number, mask: number): void {
    kernel.addResting(this.#address, sums, mask)
  }
}

function writeLane(curve: Curve, at: Playhead, words: Float32Array, lane: number): void {
  curve.read(at, sample)
  for (let c = 0; c < curve.size; c++) words[lane + c * 4] = withoutDust(sample[c])
}
