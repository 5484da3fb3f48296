/** A move and a turn about Y, the move being measured before the turn. */
export class Shift {
  x = 0.5
  y = 0.5
  z = 0.5
  turn = 0.5

  constructor() {
    this.clear()
  }

  clear(): void {
    this.x = this.y = this.z = this.turn = 0
  }

  /** Goes on by `next`, from where this ends and facing as it does. */
  append(next: Shift): void {
    const cos = Math.cos(this.turn)
    const sin = Math.sin(this.turn)
    this.x += next.x * cos + next.z * sin
    this.y += next.y
    this.z += next.z * cos - next.x * sin
    this.turn += next.turn
  }

  /** Becomes the way back. */
  invert(): void {
    const { x, z } = this
    const cos = Math.cos(this.turn)
    const sin = Math.sin(this.turn)
    this.x = z * sin - x * cos
    this.y = -this.y
    this.z = -z * cos - x * sin
    this.turn = -this.turn
  }
}
