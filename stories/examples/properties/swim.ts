import { Clip } from 'react-three-sinew'
import { Euler, Quaternion } from 'three'

const STROKE = 1.8
const KEYS = 24

/** A bone's keys through one stroke, from its Euler angles at each phase in radians. */
function turn(target: string, angles: (phase: number) => [number, number, number]) {
  const shares = Array.from({ length: KEYS + 1 }, (_, key) => key / KEYS)
  const rotationAt = (share: number) =>
    new Quaternion().setFromEuler(new Euler(...angles(share * 2 * Math.PI)))
  const times = shares.map((share) => share * STROKE)
  const values = shares.flatMap((share) => rotationAt(share).toArray())
  return { target, property: 'quaternion', sequence: { times, values } }
}

const limbs = (name: string, side: number, lag: number) => [
  turn(`${name}Arm`, (phase) => [phase + lag, 0, -1.05 * side]),
  turn(`${name}UpLeg`, (phase) => [0.25 * Math.sin(3 * phase + lag), 0, 0]),
  turn(`${name}Leg`, (phase) => [0.25 - 0.25 * Math.cos(3 * phase + lag), 0, 0]),
  turn(`${name}Foot`, () => [0.9, 0, 0]),
]

/** The front crawl, for the mannequin. It is upright: tip the character forwards to put it in the water. */
export const swim = new Clip({
  name: 'Swim',
  channels: [
    turn('Hips', (phase) => [0, 0.35 * Math.sin(phase), 0]),
    turn('Neck', (phase) => [-0.4, -0.3 * Math.sin(phase), 0]),
    turn('Head', () => [-0.55, 0, 0]),
    ...limbs('Left', 1, 0),
    ...limbs('Right', -1, Math.PI),
  ],
})
