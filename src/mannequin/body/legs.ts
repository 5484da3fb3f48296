import { Vector3 } from 'three'
import { PALETTE } from '../palette'
import { restPosition } from '../skeleton'
import { chain, rigid } from '../skin-weights'
import type { Surface } from '../surface'
import { band, ellipsoid, loft, type Section } from './loft'

/** How far behind the ankle the sole's tread ends: the point that a foot lands on. */
export const HEEL = 0.078

const SEAT: Section[] = [
  [0.69, 0],
  [0.7, 0.06, 0.05],
  [0.735, 0.12, 0.084],
  [0.785, 0.155, 0.104],
  [0.83, 0.16, 0.108],
]
const TROUSER_LEG: Section[] = [
  [0.19, 0.056],
  [0.24, 0.063],
  [0.31, 0.067, 0.069, -0.002],
  [0.37, 0.068, 0.07],
  [0.41, 0.069, 0.071],
  [0.44, 0.07, 0.072],
  [0.47, 0.071, 0.074],
  [0.51, 0.073, 0.077],
  [0.58, 0.079, 0.085],
  [0.66, 0.086, 0.095],
  [0.72, 0.087, 0.101],
  [0.77, 0.082, 0.1],
  [0.82, 0.062, 0.08],
]
const SOCK: Section[] = [
  [0.1, 0.042],
  [0.145, 0.041],
  [0.19, 0.043],
]
const SOLE: Section[] = [
  [0, 0, 0, 0.055],
  [0, 0.045, 0.07, 0.055],
  [0, 0.064, 0.055 + HEEL, 0.055],
  [0.009, 0.071, 0.14, 0.056],
  [0.028, 0.071, 0.14, 0.056],
  [0.037, 0.063, 0.132, 0.055],
]
const UPPER: Section[] = [
  [0.032, 0.065, 0.134, 0.055],
  [0.058, 0.065, 0.131, 0.053],
  [0.08, 0.061, 0.117, 0.042],
  [0.097, 0.056, 0.09, 0.018],
  [0.118, 0.052, 0.066, 0],
  [0.135, 0.05, 0.057, -0.003],
  [0.139, 0.038, 0.042, -0.002],
]
/** The height and forward place of each lace. */
const LACES = [
  [0.093, 0.116],
  [0.104, 0.092],
  [0.118, 0.068],
]

/** Trousers, socks and trainers. */
export function addLegs(surface: Surface): void {
  loft(surface, { sides: 16, squareness: 2.3, color: PALETTE.trousers, skin: rigid('Hips'), sections: SEAT })
  const from = restPosition('LeftFoot').setY(0)
  const skin = chain(
    'y',
    'Hips',
    ['LeftUpLeg', 0.84, 0.68],
    ['LeftLeg', 0.51, 0.37],
    ['LeftFoot', 0.19, 0.14],
  )
  const leg = { from, skin, sides: 14 }
  // The bend ends at the toe joint: any further forward, it would push the sole into the ground.
  const toes = chain('z', 'LeftFoot', ['LeftToeBase', 0.06, restPosition('LeftToeBase').z])
  const shoe = { from, skin: toes, sides: 20, squareness: 2.5 }
  surface.bothSides(() => {
    loft(surface, { ...leg, color: PALETTE.trousers, sections: TROUSER_LEG })
    loft(surface, { ...leg, color: PALETTE.turnUp, sections: band(0.165, 0.215, 0.066) })
    loft(surface, { ...leg, color: PALETTE.cream, sections: SOCK, sides: 10 })
    loft(surface, { ...shoe, color: PALETTE.cream, sections: SOLE })
    loft(surface, { ...shoe, color: PALETTE.hat, sections: UPPER })
    for (const [y, z] of LACES) {
      loft(surface, {
        skin: toes,
        sides: 5,
        color: PALETTE.cream,
        from: new Vector3(from.x, y, z),
        axis: new Vector3(1, 0, 0),
        sections: ellipsoid(0.034, 0.008, 0.008, 5),
      })
    }
  })
}
