import type { Actor } from './actor'
import type { FloatTexture } from './draw/float-texture'
import type { RecordLayout } from './record-layout'
import type { Playheads } from './time/playheads'
import { isBaseMotion } from './time/schedule'

const FRAMES_A_SECOND = 60
const MOST_STEPS = 4096

/** One controller's frames in the texture: `steps + 1` records, evenly spaced from 0 to its duration. */
export interface Reel {
  playheads: Playheads
  first: number
  steps: number
}

/** Fills a texture with the rest pose, and then with the frames of each controller that moves the model. */
export function bake(actor: Actor, layout: RecordLayout, texture: FloatTexture): Reel[] {
  let frames = 1
  const reels = actor.schedule.playheads
    .filter(({ controller }) => controller.tracks.some(isBaseMotion))
    .map((playheads): Reel => {
      const steps = Math.min(MOST_STEPS, Math.ceil(playheads.controller.duration * FRAMES_A_SECOND) || 1)
      frames += steps + 1
      return { playheads, first: frames - steps - 1, steps }
    })
  texture.reserve(frames * layout.texels)
  texture.touch(0, frames * layout.texels)

  const write = (frame: number): void => {
    const address = texture.address + frame * layout.texels * 4
    actor.applyRules()
    layout.writePose(address)
    layout.writeValues(address)
  }
  for (const controller of actor.controllers) controller.influence = 0
  write(0)
  for (const { playheads, first, steps } of reels) {
    const { controller } = playheads
    controller.influence = 1
    for (let step = 0; step <= steps; step++) {
      controller.position = controller.clipTime = (controller.duration * step) / steps
      write(first + step)
    }
    controller.influence = 0
  }
  actor.restore()
  return reels
}
