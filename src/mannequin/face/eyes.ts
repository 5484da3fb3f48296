import { MathUtils, type Vector3 } from 'three'
import { PALETTE } from '../palette'
import { rigid, type Skin } from '../skin-weights'
import { across, around, type Surface } from '../surface'
import type { Expression } from './expressions'
import { disc, spot } from './paint'

const X = 72
const Y = -2
const WIDTH = 30
const HEIGHT = 32
/** The lids lie over the iris, so they hide it as they close and as it turns away. */
const LID_LIFT = 9

// The eye is flat. A small share of a turn about a bone deep in the head slides the iris along the face's curve.
const gaze: Skin = () => [
  ['Head', 0.88],
  ['LeftEye', 0.12],
]

/** The left eye, with its lids, lashes and brow. */
export function addEye(surface: Surface, expression: Expression, side: 1 | -1): void {
  const skin = rigid('Head')
  surface.sheet(disc(X, Y, WIDTH + 5, HEIGHT + 7, 1.2), { color: PALETTE.white, skin })
  const [rim, centre] = disc(X - 3, Y + 3, 24, 29, 6.8)
  surface.sheet([rim, disc(X - 3, Y + 1, 20, 24, 6.8)[0], centre], {
    color: [PALETTE.ink, PALETTE.iris, PALETTE.iris],
    skin: gaze,
  })
  surface.sheet(disc(X - 3, Y + 5, 16, 20, 7.3), { color: PALETTE.ink, skin: gaze })
  // Both glints lie to the same side, as from one lamp.
  surface.sheet(disc(X - 3 + 8 * side, Y + 12, 6.5, 7, 7.8, 10), { color: PALETTE.white, skin: gaze })
  addLids(surface, expression)
  addBrow(surface, expression)
}

/** A point on the edge of the eye's opening. Angle 0 is the outer corner, and the upper lid comes first. */
function opening(angle: number, { upperLid = 0, lowerLid = 0, lidSlant = 0 }: Expression): [number, number] {
  const [out, up] = [Math.cos(angle), Math.sin(angle)]
  const rise = up > 0 ? (upperLid - 1.4 * lidSlant * out) * up : -lowerLid * up
  return [X + WIDTH * out, Y + HEIGHT * up + rise]
}

function addLids(surface: Surface, expression: Expression): void {
  const skin = rigid('Head')
  const ring = (margin: number, inwards: number, lift: number): Vector3[] =>
    around(20, (angle) => {
      const [x, y] = opening(angle, expression)
      const outer = [X + (WIDTH + margin) * Math.cos(angle), Y + (HEIGHT + margin) * Math.sin(angle)]
      return spot(MathUtils.lerp(outer[0], x, inwards), MathUtils.lerp(outer[1], y, inwards), lift)
    })
  const rings = [ring(24, 0, -1.5), ring(9, 0, LID_LIFT - 0.5), ring(9, 0.5, LID_LIFT), ring(9, 1, LID_LIFT)]
  surface.sheet(rings, { color: PALETTE.skin, skin })

  const lashes = [-2, 4.5].map((offset) =>
    across(11, (t) => {
      const angle = (1 - t) * Math.PI
      const [x, y] = opening(angle, expression)
      const thickness = offset * (0.45 + 0.55 * Math.sin(angle))
      return spot(x + thickness * Math.cos(angle), y + thickness, LID_LIFT + 1.5)
    }),
  )
  surface.sheet(lashes, { color: PALETTE.ink, skin, open: true })
}

function addBrow(surface: Surface, { brows = 0, browSlant = 0 }: Expression): void {
  const rows = [-1, 1].map((edge) =>
    across(9, (t) => {
      const out = -Math.cos(t * Math.PI)
      const arch = 54 + brows - 5 * out * out - (browSlant + 1) * out
      return spot(
        X + 25 * out,
        Y + arch + edge * (0.3 + (4.6 - out) * Math.sin(t * Math.PI) ** 0.6),
        LID_LIFT + 1,
      )
    }),
  )
  surface.sheet(rows, { color: PALETTE.hair, skin: rigid('Head'), open: true })
}
