import { MathUtils, Vector3 } from 'three'
import { PALETTE } from '../palette'
import { blend, chain, rigid, type Skin } from '../skin-weights'
import { bearing, onFace, onSkull } from '../skull'
import { across, around, type Surface } from '../surface'
import { ellipsoid, loft, type Section } from './loft'

const NECK: Section[] = [
  [1.22, 0.06],
  [1.27, 0.053],
  [1.3, 0.053],
  [1.34, 0.06],
]
/** A dish that faces along its axis. */
const EAR: Section[] = [
  [-0.018, 0],
  [-0.012, 0.026, 0.03],
  [0.002, 0.034, 0.039],
  [0.013, 0.029, 0.034],
  [0.012, 0.018, 0.022],
  [0.005, 0],
]
/** The hair's lower edge as azimuth and elevation, from the brow round by the left ear. */
const HAIRLINE = [
  [0, 0.47],
  [0.2, 0.52],
  [0.36, 0.6],
  [0.48, 0.7],
  [0.6, 0.56],
  [0.78, 0.43],
  [0.98, 0.31],
  [1.12, 0.14],
  [1.22, -0.06],
  [1.33, -0.14],
  [1.46, -0.02],
  [1.66, -0.06],
  [1.85, -0.34],
  [2.1, -0.6],
  [2.45, -0.76],
  [2.8, -0.83],
  [3.14, -0.85],
  [-2.8, -0.83],
  [-2.45, -0.76],
  [-2.1, -0.6],
  [-1.85, -0.34],
  [-1.66, -0.06],
  [-1.46, -0.02],
  [-1.33, -0.14],
  [-1.22, -0.06],
  [-1.12, 0.14],
  [-0.98, 0.28],
  [-0.82, 0.35],
  [-0.64, 0.4],
  [-0.5, 0.44],
  [-0.42, 0.52],
  [-0.34, 0.44],
  [-0.18, 0.445],
]
/** Rings of the hat, as elevation and height above the skin. */
const HAT_CUFF = [
  [0.31, 0.005],
  [0.285, 0.026],
  [0.32, 0.038],
  [0.43, 0.042],
  [0.54, 0.041],
  [0.585, 0.033],
  [0.58, 0.02],
]
const HAT_CROWN = [
  [0.54, 0.022],
  [0.68, 0.03],
  [0.84, 0.038],
  [1, 0.045],
  [1.16, 0.05],
  [1.32, 0.053],
  [1.48, 0.054],
]

/** The head, neck, ears, nose, hair and hat. The features that move are in the face mesh. */
export function addHead(surface: Surface): void {
  const flesh = { color: PALETTE.skin, skin: rigid('Head') }
  // The top is left open, under the hat.
  const rings = across(16, (t) =>
    around(32, (angle) => onSkull(bearing(angle, MathUtils.lerp(-1.35, 0.85, t)))),
  )
  surface.sheet(rings, flesh)
  const neck = chain('y', 'Spine2', ['Neck', 1.22, 1.28], ['Head', 1.28, 1.34])
  loft(surface, { ...flesh, sides: 12, sections: NECK, skin: neck })
  const nose = ellipsoid(0.016, 0.022, 0.019)
  loft(surface, { ...flesh, sides: 10, color: PALETTE.nose, from: onFace(0, -0.046, 0.002), sections: nose })
  surface.bothSides(() => {
    const color = EAR.map((_, row) => (row < 4 ? PALETTE.skin : PALETTE.nose))
    const from = onSkull(bearing(1.57, -0.17), 0.008)
    loft(surface, { ...flesh, color, sides: 12, from, axis: new Vector3(0.7, 0, 0.7), sections: EAR })
  })
  addHair(surface)
  addHat(surface)
}

function addHair(surface: Surface): void {
  const layers = [
    [0, -0.004],
    [0.01, 0.009],
    [0.14, 0.017],
    [0.4, 0.021],
    [0.7, 0.021],
    [1, 0.015],
  ]
  const rows = layers.map(([up, lift]) =>
    HAIRLINE.map(([azimuth, edge]) => {
      const underHat = 0.42 + 0.42 * Math.cos(azimuth)
      return onSkull(bearing(azimuth, MathUtils.lerp(edge, underHat, up)), lift)
    }),
  )
  surface.sheet(rows, { color: PALETTE.hair, skin: rigid('Head') })
}

function addHat(surface: Surface): void {
  const skin = rigid('Head')
  const sideways = new Vector3(1, 0, 0)
  const onHat = (azimuth: number, elevation: number, lift: number): Vector3 =>
    onSkull(bearing(azimuth, elevation).applyAxisAngle(sideways, -0.4), lift)
  const knit = (rings: number[][]): Vector3[][] =>
    rings.map(([elevation, lift]) => around(32, (angle) => onHat(angle, elevation, lift)))
  surface.sheet(knit(HAT_CUFF), { color: PALETTE.hatCuff, skin })
  const from = onHat(0, Math.PI / 2, 0.066)
  const bobble = rigid('Bobble')
  const crown: Skin = (point) =>
    blend(bobble(point), skin(point), MathUtils.smoothstep(point.distanceTo(from), 0, 0.15))
  surface.sheet(knit(HAT_CROWN), { color: PALETTE.hat, skin: crown })
  loft(surface, {
    color: PALETTE.yellow,
    skin: bobble,
    sides: 14,
    from,
    sections: ellipsoid(0.042, 0.046, 0.046, 9),
  })
}
