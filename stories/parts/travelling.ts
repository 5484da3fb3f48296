import type { Clip } from 'react-three-sinew'
import { mannequin, MANNEQUIN_SPEEDS } from 'react-three-sinew/mannequin'
import { Quaternion, Vector3 } from 'three'

const UP = new Vector3(0, 1, 0)
const STEPS = 40

/** One of the mannequin's gaits as motion capture would have it: the hips go round a bend to the left. */
export function travelling(name: 'Walk' | 'Run', radius: number): Clip {
  const model = mannequin()
  const clip = model.clip(name)
  const hips = model.rig.indexOf('Hips')
  const own = clip.channels.filter(({ target = -1 }) => model.rig.find(target) === hips)
  const times = Array.from({ length: STEPS + 1 }, (_, step) => (clip.duration * step) / STEPS)
  const channels = own.map(({ property, sequence }) => {
    const values = times.flatMap((time) => {
      const value = new Float64Array(4)
      sequence.read({ clipTime: time, position: time }, value)
      const turn = new Quaternion().setFromAxisAngle(UP, (MANNEQUIN_SPEEDS[name] * time) / radius)
      if (property === 'quaternion') return turn.multiply(new Quaternion(...value)).toArray()
      const centre = new Vector3(radius, 0, 0)
      return new Vector3().fromArray(value).sub(centre).applyQuaternion(turn).add(centre).toArray()
    })
    return { target: hips, property, sequence: { times, values } }
  })
  return clip.with({ channels: [...clip.channels.filter((channel) => !own.includes(channel)), ...channels] })
}
