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

/** Fills a texture with the rest pose, and then with the frames of each controller that moves the model. */
export function bake(skeleton: CrowdSkeleton, layout: RecordLayout, texture: FloatTexture): BakedClip[] {
  let frames = 1
  const clips = skeleton.timings
    .filter(({ controller }) => controller.tracks.some(isBaseMotion))
    .map((timing): BakedClip => {
      const steps = Math.min(MOST_STEPS, Math.ceil(timing.controller.duration * FRAMES_A_SECOND) || 1)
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
