import type { Clip } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'

/** Seconds, the hips' height and how far back they lean, in radians. */
const KEYS = [
  [0, 0.93, 0],
  [0.25, 0.86, 0.4],
  [0.55, 0.13, 1.57],
  [0.68, 0.19, 1.5],
  [0.8, 0.13, 1.57],
  [2.2, 0.13, 1.57],
]

/** The mannequin topples over backwards and lies there. The rest of it stays as in the first moments of Idle. */
export function fall(): Clip {
  const model = mannequin()
  const idle = model.clip('Idle')
  const hips = model.rig.indexOf('Hips')
  const times = KEYS.map(([time]) => time)
  const held = idle.channels
    .filter(({ target = -1 }) => model.rig.find(target) !== hips)
    .map((channel) => {
      const value = new Float64Array(channel.sequence.size)
      channel.sequence.read({ clipTime: 0, position: 0 }, value)
      return { ...channel, sequence: { times: [0], values: [...value] } }
    })
  const position = KEYS.flatMap(([, height, lean]) => [0, height, -0.9 * Math.sin(lean)])
  const quaternion = KEYS.flatMap(([, , lean]) => [-Math.sin(lean / 2), 0, 0, Math.cos(lean / 2)])
  return idle.with({
    name: 'Fall',
    duration: times.at(-1),
    channels: [
      ...held,
      { target: hips, property: 'position', sequence: { times, values: position } },
      { target: hips, property: 'quaternion', sequence: { times, values: quaternion } },
    ],
  })
}
