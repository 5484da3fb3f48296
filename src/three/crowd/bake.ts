import { warn } from '../../core/logger'
import type { Controller } from '../../core/time/controller'
import { Moment } from '../../core/time/moment'
import type { CrowdSkeleton } from './crowd-skeleton'
import type { FloatTexture } from './draw/float-texture'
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
}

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

/** Fills a texture with the rest pose, and then with the frames of each controller that moves the model. */
export function bake(skeleton: CrowdSkeleton, layout: RecordLayout, texture: FloatTexture): BakedClip[] {
  let frames = 1
  const clips = skeleton.timings
    .filter(({ controller }) => controller.tracks.some(isBaseMotion))
    .map((timing): BakedClip => {
      const steps = stepsFor(timing.controller)
      frames += steps + 1
      return { timing, first: frames - steps - 1, steps }
    })
  texture.reserve(frames * layout.texels)
  texture.touch(0, frames * layout.texels)

  const moment = new Moment('alone')
  const write = (frame: number): void => {
    const address = texture.address + frame * layout.texels * 4
    skeleton.evaluate(moment)
    layout.writePose(address)
    layout.writeValues(address)
  }
  moment.held = skeleton
  write(0)
  for (const { timing, first, steps } of clips) {
    moment.held = timing.controller
    for (let step = 0; step <= steps; step++) {
      moment.time = (timing.controller.duration * step) / steps
      write(first + step)
    }
  }
  return clips
}
