import type { LiveBones, LiveShapes } from 'react-three-sinew'

/** What a webcam tracker sends, many times a second. */
export interface TrackerFrame {
  bones: LiveBones
  shapes: LiveShapes
}

export const FRAME_RATE = 15
const SECONDS = 8

const hump = (time: number, from: number, until: number): number =>
  time > from && time < until ? Math.sin((Math.PI * (time - from)) / (until - from)) : 0

/** Somebody who waves, nods and laughs. The tracker shakes a little, and loses the left arm for a while. */
function frameAt(time: number, frame: number): TrackerFrame {
  const phase = (2 * Math.PI * time) / SECONDS
  const shake = (seed: number): number => 0.025 * Math.sin(frame * frame * seed)
  const wave = Math.sin(10 * phase)
  const leftArm = {
    leftUpperArm: { x: 0, y: -0.3, z: -0.75 + 0.15 * Math.sin(2 * phase) + shake(5) },
    leftLowerArm: { x: -0.6, y: -1.4 + shake(6), z: 0 },
  }
  return {
    bones: {
      spine: { x: shake(1), y: 0.2 * Math.sin(phase), z: 0.06 * Math.sin(2 * phase) },
      head: { x: 0.12 * Math.sin(5 * phase) + shake(2), y: -0.3 * Math.sin(phase), z: shake(3) },
      rightUpperArm: { x: -1.3, y: 0.1 + shake(4), z: 0.25 },
      rightLowerArm: { x: 0, y: 1.2 + 0.35 * wave + shake(7), z: 0 },
      rightHand: { x: 0, y: 0.25 * wave, z: 0 },
      ...(time < 4 || time > 6.5 ? leftArm : {}),
    },
    shapes: {
      mouthSmileLeft: 0.7 + 0.3 * Math.sin(phase),
      mouthSmileRight: 0.7 + 0.3 * Math.sin(phase),
      jawOpen: 0.7 * hump(time, 2, 4),
      eyeBlinkLeft: hump(time % 2.5, 1, 1.3),
      eyeBlinkRight: hump(time % 2.5, 1, 1.3),
    },
  }
}

/** The frames as a socket would deliver them. */
export const recording: string[] = Array.from({ length: SECONDS * FRAME_RATE }, (_, frame) =>
  JSON.stringify(frameAt(frame / FRAME_RATE, frame)),
)
