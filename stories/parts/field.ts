import { Color, Matrix4, Vector3 } from 'three'

/** The same scatter of numbers from 0 to 1 on every run. */
const scatter = (i: number, salt: number): number =>
  Math.abs(Math.sin(i * 12.9898 + salt * 78.233) * 43758.5453) % 1

/** Places, tints, phases and speeds for people who stand in a disc that grows from its middle. */
export function field(count: number) {
  const matrices = new Float32Array(count * 16)
  const colors = new Float32Array(count * 3)
  const [matrix, color, size] = [new Matrix4(), new Color(), new Vector3()]
  for (let i = 0; i < count; i++) {
    const [radius, angle] = [0.85 * Math.sqrt(i), i * Math.PI * (3 - Math.sqrt(5))]
    matrix.makeRotationY(scatter(i, 0) * 1.6 - 0.6).scale(size.setScalar(0.85 + 0.25 * scatter(i, 1)))
    matrix.setPosition(radius * Math.cos(angle), 0, radius * Math.sin(angle)).toArray(matrices, i * 16)
    color.setHSL(scatter(i, 2), 0.9, 0.88).toArray(colors, i * 3)
  }
  const each = (value: (i: number) => number): Float32Array =>
    Float32Array.from({ length: count }, (_, i) => value(i))
  const running = each((i) => Number(scatter(i, 3) > 0.6))
  return {
    matrices,
    colors,
    running,
    walking: running.map((weight) => 1 - weight),
    phases: each((i) => 10 * scatter(i, 4)),
    speeds: each((i) => 0.8 + 0.4 * scatter(i, 5)),
  }
}
