import type { Vector3 } from 'three'
import { PALETTE } from '../palette'
import { rigid } from '../skin-weights'
import { across, type Surface } from '../surface'
import type { Expression } from './expressions'
import { spot } from './paint'

const Y = -89
const WIDTH = 37
/** At rest the mouth is a line of twice this thickness, with its corners a little raised. */
const LINE = 2.7
const REST_CORNERS = 10

/** The mouth, teeth and tongue. */
export function addMouth(surface: Surface, expression: Expression): void {
  const { width = 0, corners = 0, lip = 0, jaw = 0, teeth = 0, tongue = 0 } = expression
  const finish = { skin: rigid('Head'), open: true }
  /** A row across `span` of the mouth. `height` is given how open the mouth is there, and how far from the row's ends. */
  const row = (span: number, lift: number, height: (open: number, bulge: number) => number): Vector3[] =>
    across(13, (t) => {
      const out = -Math.cos(t * Math.PI) * span
      const curve = (REST_CORNERS + corners) * (out * out - 0.35)
      const y = Y + curve + height(Math.sqrt(1 - out * out), Math.sin(t * Math.PI))
      return spot((WIDTH + width) * out, y, lift)
    })

  const edge = (open: number): number => LINE * open ** 0.3
  const inside = [
    row(1, 2.5, (open) => -jaw * open - edge(open)),
    row(1, 2.5, (open) => ((lip - jaw) / 2) * open),
    row(1, 2.5, (open) => lip * open + edge(open)),
  ]
  surface.sheet(inside, { ...finish, color: PALETTE.mouth })
  const tongueRows = [0, tongue].map((rise) => row(0.66, 3.6, (open, bulge) => -jaw * open + rise * bulge))
  surface.sheet(tongueRows, { ...finish, color: PALETTE.tongue })
  const teethRows = [teeth, 0].map((drop) =>
    row(0.82, 4.2, (open, bulge) => lip * open - drop * open * bulge ** 0.3),
  )
  surface.sheet(teethRows, { ...finish, color: PALETTE.white })
}
