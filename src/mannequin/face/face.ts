import { BufferAttribute, Vector3, type BufferGeometry } from 'three'
import { PALETTE } from '../palette'
import { rigid } from '../skin-weights'
import { skullNormal } from '../skull'
import { Surface } from '../surface'
import { EXPRESSIONS, type Expression } from './expressions'
import { addEye } from './eyes'
import { addMouth } from './mouth'
import { disc } from './paint'

function addCheek(surface: Surface, { cheeks = 0 }: Expression): void {
  const [rim] = disc(108, -68 + cheeks, 27, 19, 0.6, 12)
  const rows = [rim, ...disc(108, -68 + cheeks, 13, 9, 1, 12)]
  surface.sheet(rows, { color: [PALETTE.skin, PALETTE.blush, PALETTE.blush], skin: rigid('Head') })
}

/** The mouth's vertices come first, so a drawing of the mouth alone lines up with one of the whole face. */
function drawMouth(expression: Expression): Surface {
  const surface = new Surface()
  addMouth(surface, expression)
  return surface
}

function drawFace(expression: Expression): Surface {
  const surface = drawMouth(expression)
  surface.bothSides((side) => {
    addEye(surface, expression, side)
    addCheek(surface, expression)
  })
  return surface
}

/** The features that move, as thin layers over the head, with a morph target for each expression. */
export function createFace(): BufferGeometry {
  const rest = drawFace({})
  const geometry = rest.toGeometry()

  // With the head's normals, the layers shade as if they were painted on it.
  const normals = new Float32Array(rest.positions.length)
  for (let i = 0; i < normals.length; i += 3)
    skullNormal(new Vector3().fromArray(rest.positions, i)).toArray(normals, i)
  geometry.setAttribute('normal', new BufferAttribute(normals, 3))

  geometry.morphTargetsRelative = true
  geometry.morphAttributes.position = Object.entries(EXPRESSIONS).map(([name, expression]) => {
    const { positions } = name.startsWith('viseme_') ? drawMouth(expression) : drawFace(expression)
    const offsets = new Float32Array(rest.positions.length)
    for (let i = 0; i < positions.length; i++) offsets[i] = positions[i] - rest.positions[i]
    const target = new BufferAttribute(offsets, 3)
    target.name = name
    return target
  })
  return geometry
}
