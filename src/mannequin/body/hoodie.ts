import { MathUtils, Vector3 } from 'three'
import { PALETTE } from '../palette'
import { restPosition } from '../skeleton'
import { blend, chain, rigid, type Skin } from '../skin-weights'
import { around, type Surface } from '../surface'
import { band, ellipsoid, loft, type Section } from './loft'

const WAIST: Section[] = [
  [0.825, 0.16, 0.11],
  [0.838, 0.182, 0.131, 0.002],
  [0.87, 0.19, 0.14, 0.004],
  [0.92, 0.187, 0.141, 0.006],
  [0.97, 0.181, 0.139, 0.007],
  [1.02, 0.176, 0.136, 0.007],
]
const LOWER_STRIPE: Section[] = [WAIST[5], [1.05, 0.174, 0.134, 0.007]]
const UPPER_STRIPE: Section[] = [LOWER_STRIPE[1], [1.095, 0.172, 0.13, 0.006]]
const CHEST: Section[] = [
  UPPER_STRIPE[1],
  [1.14, 0.174, 0.123, 0.004],
  [1.18, 0.176, 0.112, 0.001],
  [1.215, 0.168, 0.096],
  [1.243, 0.142, 0.079],
  [1.262, 0.1, 0.062],
  [1.272, 0.05, 0.045],
]
const SLEEVE: Section[] = [
  [0.08, 0.05],
  [0.115, 0.064, 0.068],
  [0.145, 0.066, 0.072],
  [0.17, 0.068, 0.072],
  [0.195, 0.069, 0.07],
  [0.225, 0.068],
  [0.27, 0.065],
  [0.325, 0.061],
  [0.365, 0.06],
  [0.395, 0.06],
  [0.425, 0.06],
  [0.465, 0.061],
  [0.52, 0.06],
  [0.555, 0.055],
  [0.572, 0.038],
]

/** The hoodie: body, hem, sleeves, hood and cords. */
export function addHoodie(surface: Surface): void {
  const spine = chain('y', 'Hips', ['Spine', 0.84, 0.98], ['Spine1', 0.94, 1.08], ['Spine2', 1.04, 1.18])
  const skin: Skin = (point) => {
    const share =
      MathUtils.smoothstep(Math.abs(point.x), 0.06, 0.18) * MathUtils.smoothstep(point.y, 1.1, 1.2)
    return blend(spine(point), [[point.x > 0 ? 'LeftShoulder' : 'RightShoulder', 1]], share)
  }
  const trunk = { sides: 24, squareness: 2.35, skin }
  loft(surface, { ...trunk, color: PALETTE.ribbing, sections: band(0.792, 0.845, 0.177, 0.125) })
  loft(surface, { ...trunk, color: PALETTE.hoodie, sections: WAIST })
  loft(surface, { ...trunk, color: PALETTE.yellow, sections: LOWER_STRIPE })
  loft(surface, { ...trunk, color: PALETTE.cream, sections: UPPER_STRIPE })
  loft(surface, { ...trunk, color: PALETTE.hoodie, sections: CHEST })
  addHood(surface)
  surface.bothSides(() => {
    addSleeve(surface)
    addCord(surface)
  })
}

function addSleeve(surface: Surface): void {
  const arm = {
    sides: 16,
    from: restPosition('LeftArm').setX(0),
    axis: new Vector3(1, 0, 0),
    skin: chain('x', 'LeftShoulder', ['LeftArm', 0.1, 0.235], ['LeftForeArm', 0.34, 0.45]),
  }
  loft(surface, { ...arm, color: PALETTE.hoodie, sections: SLEEVE })
  loft(surface, { ...arm, color: PALETTE.ribbing, sections: band(0.56, 0.608, 0.044) })
}

/** A roll of cloth round the neck, thin at the throat and full behind. */
function addHood(surface: Surface): void {
  const rows = around(10, (section) =>
    around(24, (angle) => {
      const behind = (1 - Math.cos(angle)) / 2
      const thickness = 0.022 + 0.034 * behind
      const reach = 0.092 + 0.022 * behind - thickness * Math.cos(section)
      const y = 1.232 + 0.05 * Math.sin(angle / 2) - 0.035 * behind ** 3 - thickness * Math.sin(section)
      return new Vector3(Math.sin(angle) * reach, y, Math.cos(angle) * reach - 0.004)
    }),
  )
  // The first row is the innermost, where the seam can't be seen.
  surface.sheet([...rows, rows[0]], { color: PALETTE.ribbing, skin: rigid('Spine2') })
}

function addCord(surface: Surface): void {
  const cord = {
    sides: 6,
    color: PALETTE.cream,
    skin: chain('y', 'Spine2', ['LeftCord1', 1.235, 1.21], ['LeftCord2', 1.2, 1.17]),
    from: new Vector3(0.04, 1.135, 0.134),
  }
  const sections: Section[] = [
    [0, 0.005],
    [0.05, 0.005, 0.005, -0.016],
    [0.1, 0.005, 0.005, -0.04],
  ]
  loft(surface, { ...cord, sections })
  loft(surface, { ...cord, sections: ellipsoid(0.014, 0.009, 0.009, 5) })
}
