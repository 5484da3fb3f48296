import { Clip, Rig, Skeleton, type Marker, type PlaybackEvent } from 'react-three-sinew/core'

/** A skeleton of one bone, at x = 0. */
export const oneBone = () => new Skeleton(new Rig({ bones: [{ name: 'bone' }] }))

/** Moves x evenly from `from` to `to`. */
export function ramp(from = 0, to = 10, duration = 1, markers: Marker[] = []) {
  const sequence = { times: [0, duration], values: [from, 0, 0, to, 0, 0] }
  return new Clip({ name: 'ramp', channels: [{ target: 'bone', property: 'position', sequence }], markers })
}

export const hold = (x: number, duration = 1) => ramp(x, x, duration)

export const xOf = (skeleton: Skeleton) => skeleton.boneMatrix('bone', new Float64Array(16))[12]

/** Animates in equal frames from the skeleton's present time to `until`. */
export function playTo(skeleton: Skeleton, until: number, frames: number, each?: () => void) {
  const from = skeleton.director.time
  for (let frame = 1; frame <= frames; frame++) {
    skeleton.animate(frame === frames ? until : from + ((until - from) * frame) / frames)
    each?.()
  }
}

/** A listener that writes "controller event" lines. */
export function eventLog() {
  const lines: string[] = []
  return { lines, onEvent: ({ controller, name }: PlaybackEvent) => lines.push(`${controller.name} ${name}`) }
}

/** Numbers from 0 to 1, the same on every run. */
export function seeded(seed: number) {
  return () => (seed = (seed * 16_807 + 11) % 2_147_483_647) / 2_147_483_647
}
