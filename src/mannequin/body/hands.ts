import { Vector3 } from 'three'
import { PALETTE } from '../palette'
import { restPosition } from '../skeleton'
import { chain } from '../skin-weights'
import type { Surface } from '../surface'
import { loft, type Section } from './loft'

const PALM: Section[] = [
  [-0.02, 0.026, 0.028],
  [0.008, 0.026, 0.032],
  [0.035, 0.029, 0.047],
  [0.07, 0.027, 0.053],
  [0.095, 0.022, 0.051],
  [0.11, 0.012, 0.038],
  [0.113, 0],
]
/** Sideways place and length. Three fingers and a thumb, as toys have. */
const FINGERS = [
  [0.033, 0.074],
  [0, 0.082],
  [-0.033, 0.07],
]

function digit(length: number, radius: number): Section[] {
  return [
    [-0.018, radius],
    [0.004, radius * 1.04],
    [length * 0.42, radius],
    [length - radius, radius * 0.95],
    [length - radius * 0.35, radius * 0.68],
    [length, 0],
  ]
}

/** Both hands, palms down. The fingers of a hand curl together, on the middle finger's bones. */
export function addHands(surface: Surface): void {
  const hand = { color: PALETTE.skin, axis: new Vector3(1, 0, 0), sides: 8 }
  const skin = chain(
    'x',
    'LeftForeArm',
    ['LeftHand', 0.59, 0.63],
    ['LeftHandMiddle1', 0.685, 0.72],
    ['LeftHandMiddle2', 0.725, 0.755],
  )
  const thumb = restPosition('LeftHandThumb1')
  surface.bothSides(() => {
    loft(surface, {
      ...hand,
      skin,
      sides: 12,
      squareness: 2.4,
      from: restPosition('LeftHand'),
      sections: PALM,
    })
    for (const [z, length] of FINGERS) {
      const from = restPosition('LeftHandMiddle1').setZ(z)
      loft(surface, {
        ...hand,
        skin,
        from,
        axis: new Vector3(1, 0, z * 2.5),
        sections: digit(length, 0.0185),
      })
    }
    loft(surface, {
      ...hand,
      from: thumb,
      axis: restPosition('LeftHandThumb2').sub(thumb),
      sections: digit(0.078, 0.0195),
      skin: chain('z', 'LeftHandThumb1', ['LeftHandThumb2', 0.045, 0.08]),
    })
  })
}
