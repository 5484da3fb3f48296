import { BufferAttribute, BufferGeometry, Color, type Vector3 } from 'three'
import { boneNames, opposite } from './skeleton'
import type { Skin } from './skin-weights'

/** How a sheet of vertices looks and moves. */
export interface Finish {
  /** One sRGB colour, or one for each row. */
  color: number | readonly number[]
  skin: Skin
  /** Leaves the last vertex of a row unjoined to the first. */
  open?: boolean
}

/** `count` values, made from fractions that run from 0 to 1. */
export function across<T>(count: number, make: (fraction: number) => T): T[] {
  return Array.from({ length: count }, (_, i) => make(i / (count - 1)))
}

/** `count` values, made from angles that go once round a circle. */
export function around<T>(count: number, make: (angle: number) => T): T[] {
  return Array.from({ length: count }, (_, i) => make((i / count) * 2 * Math.PI))
}

/** Collects sheets of coloured, skinned vertices into one geometry. */
export class Surface {
  readonly positions: number[] = []
  readonly #colors: number[] = []
  readonly #joints: number[] = []
  readonly #weights: number[] = []
  readonly #triangles: number[] = []
  #bones = boneNames()
  #mirrored = false

  /**
   * Joins rows of points into a sheet. Seen from outside, rows run to the right and follow each other upwards.
   * A row of one point closes the sheet like a pole.
   */
  sheet(rows: readonly (readonly Vector3[])[], { color, skin, open }: Finish): void {
    const tint = new Color()
    const indices = rows.map((row, r) => {
      tint.set(typeof color === 'number' ? color : color[r])
      return row.map((point) => this.#vertex(point, tint, skin))
    })
    for (let r = 1; r < indices.length; r++) {
      const [low, high] = [indices[r - 1], indices[r]]
      const quads = Math.max(low.length, high.length) - (open ? 1 : 0)
      for (let i = 0; i < quads; i++) {
        const a = low[i % low.length]
        const b = low[(i + 1) % low.length]
        const c = high[(i + 1) % high.length]
        const d = high[i % high.length]
        if (a !== b) this.#triangle(a, b, c)
        if (c !== d) this.#triangle(a, c, d)
      }
    }
  }

  /** Runs `build` twice: as written for the left side (1), then reflected (-1) onto the right side's bones. */
  bothSides(build: (side: 1 | -1) => void): void {
    build(1)
    this.#reflect()
    build(-1)
    this.#reflect()
  }

  /** The geometry, without normals. */
  toGeometry(): BufferGeometry {
    return (
      new BufferGeometry()
        .setIndex(this.#triangles)
        .setAttribute('position', new BufferAttribute(new Float32Array(this.positions), 3))
        .setAttribute('color', new BufferAttribute(new Float32Array(this.#colors), 3))
        // Every canvas shares the mannequin, and WebGPURenderer rewrites integers in a form that WebGL can't draw.
        .setAttribute('skinIndex', new BufferAttribute(new Float32Array(this.#joints), 4))
        .setAttribute('skinWeight', new BufferAttribute(new Float32Array(this.#weights), 4))
    )
  }

  #reflect(): void {
    this.#mirrored = !this.#mirrored
    this.#bones = this.#bones.map(opposite)
  }

  #vertex(point: Vector3, color: Color, skin: Skin): number {
    const weights = skin(point)
    for (let i = 0; i < 4; i++) {
      this.#joints.push(i < weights.length ? this.#bones.indexOf(weights[i][0]) : 0)
      this.#weights.push(i < weights.length ? weights[i][1] : 0)
    }
    this.#colors.push(color.r, color.g, color.b)
    return this.positions.push(this.#mirrored ? -point.x : point.x, point.y, point.z) / 3 - 1
  }

  #triangle(a: number, b: number, c: number): void {
    if (this.#mirrored) this.#triangles.push(a, c, b)
    else this.#triangles.push(a, b, c)
  }
}
