import type { ChannelOptions } from '../../../core/clip'
import type { Budget } from '../../budget'
import { shareOfStop, type ShapeChannel } from '../meshes/shapes'
import type { PlaceMotion } from '../nodes/layout'
import { positionFit, rotationFit, SCALE_FIT, WEIGHT_FIT, type Fit } from './fits'
import { sample, type Samples } from './sample'
import { mapped, type Signal } from './signal'
import type { Take } from './take'

/** A bone of the rig, as its channels need to know it. */
export interface Target {
  index: number
  /** The model's size, in the units of this bone's position. */
  size: number
  isVisible: boolean
  shapeChannels: ShapeChannel[]
}

function toChannel(target: number, property: string, { times, values }: Samples): ChannelOptions {
  return { target, property, sequence: { times, values } }
}

/** Adds a sample wherever the line passes one of the levels, which are in order. */
function cutAt(levels: number[], { times, values }: Samples, work: Budget): Samples {
  const cut: Samples = { times: [times[0]], values: [values[0]] }
  for (let i = 1; i < times.length; i++) {
    const [from, to] = [values[i - 1], values[i]]
    const passed = levels.filter((level) => (level - from) * (level - to) < 0)
    work.spend(levels.length * (1 + passed.length))
    for (const level of from < to ? passed : passed.reverse()) {
      cut.times.push(
        Math.min(times[i], times[i - 1] + ((times[i] - times[i - 1]) * (level - from)) / (to - from)),
      )
      cut.values.push(level)
    }
    cut.times.push(times[i])
    cut.values.push(to)
  }
  return cut
}

/** Turns one take into the channels of a clip. */
export class ChannelWriter {
  readonly #take: Take
  readonly #work: Budget

  constructor(take: Take, work: Budget) {
    this.#take = take
    this.#work = work
  }

  channels(target: Target, motion: PlaceMotion): ChannelOptions[] {
    const fits = {
      position: positionFit(target.size),
      quaternion: rotationFit(this.#take.keyCount),
      scale: SCALE_FIT,
    }
    const transform = (['position', 'quaternion', 'scale'] as const)
      .filter((part) => motion[part].isKeyed)
      .map((part) => toChannel(target.index, part, this.#sample(motion[part], fits[part])))
    const shapes = target.shapeChannels.flatMap((channel) => this.#shapes(target.index, channel))
    return [...transform, ...shapes, ...this.#visibility(target, motion.visibility)]
  }

  #sample(signal: Signal, fit: Fit): Samples {
    return sample(signal, this.#take.duration, fit, this.#work)
  }

  #shapes(target: number, channel: ShapeChannel): ChannelOptions[] {
    const percent = this.#take.source(channel.object, channel.property, [channel.savedPercent])
    if (!percent.isKeyed) return []
    const weight = mapped(percent, (value) => value / 100)
    const corners = channel.stops.slice(1, -1).map((stop) => stop.weight)
    const { times, values } = cutAt(corners, this.#sample(weight, WEIGHT_FIT), this.#work)
    return channel.stops.flatMap(({ shape }, stop) => {
      if (shape < 0) return []
      this.#work.spend(values.length * channel.stops.length)
      const shares = values.map((value) => shareOfStop(channel, stop, value))
      return toChannel(target, `morphWeights.${shape}`, { times, values: shares })
    })
  }

  /** Exporters key visibility along with everything else, so there is a channel only where it changes something. */
  #visibility({ index, isVisible }: Target, visibility: Signal): ChannelOptions[] {
    if (!visibility.isKeyed) return []
    const samples = cutAt([0], this.#sample(visibility, WEIGHT_FIT), this.#work)
    const times: number[] = []
    const values: number[] = []
    samples.times.forEach((time, i) => {
      const shows = Number(samples.values[i] + (samples.values[i + 1] ?? 0) > 0)
      if (shows === values.at(-1)) return
      times.push(time)
      values.push(shows)
    })
    if (values.length === 1 && values[0] === Number(isVisible)) return []
    return [{ target: index, property: 'visible', sequence: { times, values, interpolation: 'step' } }]
  }
}
