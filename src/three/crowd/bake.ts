import { warn } from '../../core/logger'
import type { Controller } from '../../core/time/controller'
import { Moment } from '../../core/time/moment'
import { heap } from '../../kernel/heap'
import type { CrowdSkeleton } from './crowd-skeleton'
import type { FloatTexture } from '../instancing/float-texture'
import type { RecordLayout } from './record-layout'
import { isBaseMotion } from './time/fade-to'
import type { TimingInput } from './time/instance-inputs'

const FRAMES_A_SECOND = 60
const MOST_STEPS = 4096

/** One controller's frames in the texture: `steps + 1` records, evenly spaced from 0 to its duration. */
export interface BakedClip {
  timing: TimingInput
  first: number
  steps: number
  /** What the frames follow from. */
  inputs: readonly unknown[]
}

const inputsOf = ({ duration, tracks }: Controller): unknown[] => [
  duration,
  ...tracks.flatMap((track) => [track, track.bones]),
]

const isSameList = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((each, i) => each === b[i])

function stepsFor({ duration, tracks }: Controller): number {
  const wanted = Math.ceil(duration * FRAMES_A_SECOND) || 1
  if (wanted <= MOST_STEPS) return wanted
  const { name } = tracks.find(({ clip }) => clip.duration === duration)?.clip ?? tracks[0].clip
  const rate = `${(MOST_STEPS / duration).toFixed(1)} frames a second instead of ${FRAMES_A_SECOND}`
  const way = `Cut it into clips of up to ${Math.floor(MOST_STEPS / FRAMES_A_SECOND)} seconds, or use the "posed" mode`
  warn(
    `Clip "${name}" lasts ${Math.round(duration)} seconds, so a sampled crowd shows it at ${rate}. ${way}.`,
  )
  return MOST_STEPS
}

/**
 * Fills a texture with the rest pose, and then with the frames of each controller that moves the model. Those that
 * it holds already, which `before` lists, are only moved up to close the gaps.
 */
export function bake(
  skeleton: CrowdSkeleton,
  layout: RecordLayout,
  texture: FloatTexture,
  before: readonly BakedClip[] | undefined,
): BakedClip[] {
  const { texels } = layout
  const wanted = skeleton.timings.filter(({ controller }) => controller.tracks.some(isBaseMotion))
  const kept = (before ?? []).filter(
    ({ timing, inputs }) => wanted.includes(timing) && isSameList(inputs, inputsOf(timing.controller)),
  )
  let frames = 1
  const clips = [...new Set([...kept.map(({ timing }) => timing), ...wanted])].map((timing, i): BakedClip => {
    const steps = kept[i]?.steps ?? stepsFor(timing.controller)
    frames += steps + 1
    return { timing, first: frames - steps - 1, steps, inputs: inputsOf(timing.controller) }
  })
  texture.grow(frames * texels)

  const addressOf = (frame: number): number => texture.address + frame * texels * 4
  const moment = new Moment('alone')
  const write = (frame: number): void => {
    skeleton.evaluate(moment)
    layout.writePose(addressOf(frame))
    layout.writeValues(addressOf(frame))
  }
  moment.held = skeleton
  write(0)
  texture.touch(0, texels)
  clips.forEach(({ timing, first, steps }, i) => {
    const from: number | undefined = kept[i]?.first
    if (from === first) return
    texture.touch(first * texels, (steps + 1) * texels)
    if (from) return void heap.f32.copyWithin(addressOf(first), addressOf(from), addressOf(from + steps + 1))
    moment.held = timing.controller
    for (let step = 0; step <= steps; step++) {
      moment.time = (timing.controller.duration * step) / steps
      write(first + step)
    }
  })
  return clips
}
