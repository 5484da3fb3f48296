import { heap } from '../../kernel/heap'
import { CARRY, TURN } from '../../kernel/layout'
import { Quat } from '../constraints/quat'
import { Vec } from '../constraints/vec'
import { withRoom } from '../memory/cells'
import { PLACE, Place } from './place'

// An instance's record: its places at the last step, in the frame before this and in this one; its scale; and its
// velocity in the last frame.
const AT_STEP = 0
const BEFORE = PLACE
const NOW = 2 * PLACE
const SCALE = 3 * PLACE
const VELOCITY = SCALE + 3
const RECORD = VELOCITY + 3

/** Moving by more of the character's sizes than this in a second is a teleport. So is a quarter turn in a step. */
const TOP_SPEED = 30
const LEAST_JUMP = 0.5
const TOP_TURN = 30 * Math.PI

const from = /* @__PURE__ */ new Place()
const to = /* @__PURE__ */ new Place()
const turn = /* @__PURE__ */ new Quat()
const scale = /* @__PURE__ */ new Vec()
const way = /* @__PURE__ */ new Vec()

/**
 * The way that a character, or each instance, goes through the world. Springs are kept in model space, which is
 * precise anywhere and the same at any scale, and are carried from one step's model space to the next.
 */
export class Paths {
  numbers = new Float64Array(0)
  /** How long the frame is, and how far through it {@link carry} is to go. */
  duration = 0.5
  fraction = 0.5
  /** The rig's size. */
  readonly #size: number

  constructor(size: number) {
    this.#size = size
  }

  reserve(count: number): void {
    this.numbers = withRoom(this.numbers, count * RECORD)
  }

  /** Has an instance stand still at a world matrix. */
  start(index: number, matrix: readonly number[]): void {
    const { numbers } = this
    const at = index * RECORD
    numbers.fill(0, at, at + RECORD).fill(1, at + NOW + PLACE - 1, at + VELOCITY)
    this.moveTo(index, matrix)
    to.read(numbers, at + NOW).write(numbers, at + BEFORE)
    to.write(numbers, at + AT_STEP)
  }

  /** Ends a new frame at a world matrix. Returns whether that is another place. */
  moveTo(index: number, matrix: readonly number[]): boolean {
    const { numbers, duration } = this
    const at = index * RECORD
    from.read(numbers, at + NOW).write(numbers, at + BEFORE)
    if (!to.decompose(matrix, scale)) return false
    to.write(numbers, at + NOW)
    scale.write(numbers, at + SCALE)
    way.span(from.position, to.position)
    if (!this.#differs(at)) {
      way.write(numbers, at + VELOCITY)
      return false
    }
    turn.multiply(to.rotation, from.rotation.invert())
    const far = Math.max(LEAST_JUMP, TOP_SPEED * duration) * this.#size
    const isFar = (way.x / scale.x) ** 2 + (way.y / scale.y) ** 2 + (way.z / scale.z) ** 2 > far * far
    const isSpun = Math.abs(turn.w) < Math.cos(Math.min(Math.max(TOP_TURN * duration, Math.PI / 2), 3) / 2)
    if (isFar || isSpun || !(duration > 0)) this.#teleport(at)
    else {
      numbers[at + VELOCITY] = way.x / duration
      numbers[at + VELOCITY + 1] = way.y / duration
      numbers[at + VELOCITY + 2] = way.z / duration
    }
    return true
  }

  /** Whether a world matrix is where the frame ends. */
  isAt(index: number, matrix: readonly number[]): boolean {
    if (!to.decompose(matrix, scale)) return true
    const { position: p, rotation: q } = from.read(this.numbers, index * RECORD + NOW)
    const { position, rotation } = to
    const isThere = p.x === position.x && p.y === position.y && p.z === position.z
    return isThere && q.x === rotation.x && q.y === rotation.y && q.z === rotation.z && q.w === rotation.w
  }

  /** Writes a table's CARRY and TURN for a moment of the frame. A step moves the instance's model space on to it. */
  carry(index: number, table: number, isStep: boolean): void {
    const { numbers } = this
    const { f32 } = heap
    const at = index * RECORD
    to.read(numbers, at + NOW)
    if (this.fraction < 1) {
      from.read(numbers, at + NOW)
      to.read(numbers, at + BEFORE).approach(from, this)
    }
    from.read(numbers, at + AT_STEP)
    if (isStep) to.write(numbers, at + AT_STEP)
    scale.read(numbers, at + SCALE)
    way.span(to.position, from.position).rotate(to.rotation.invert())
    writeColumns(table + TURN, to.rotation)
    writeColumns(table + CARRY, turn.multiply(to.rotation, from.rotation))
    f32[table + CARRY + 12] = way.x / scale.x
    f32[table + CARRY + 13] = way.y / scale.y
    f32[table + CARRY + 14] = way.z / scale.z
    f32[table + CARRY + 15] = 1
    if (scale.x > 0 && Math.abs(scale.x - scale.y) + Math.abs(scale.x - scale.z) < 1e-6 * scale.x) return
    for (let column = 0; column < 3; column++) {
      if (scale.x < 0) f32[table + TURN + 4 * column] *= -1
      for (let row = 0; row < 3; row++)
        f32[table + CARRY + 4 * column + row] *= numbers[at + SCALE + column] / numbers[at + SCALE + row]
    }
  }

  #differs(at: number): boolean {
    const { numbers } = this
    for (let i = 0; i < PLACE; i++) if (numbers[at + BEFORE + i] !== numbers[at + NOW + i]) return true
    return false
  }

  /** Takes the past along, by `turn`, as if the instance had come here at the speed that it had. */
  #teleport(at: number): void {
    const { numbers, duration } = this
    way.read(numbers, at + VELOCITY).rotate(turn)
    way.write(numbers, at + VELOCITY)
    to.position.x -= way.x * duration
    to.position.y -= way.y * duration
    to.position.z -= way.z * duration
    to.write(numbers, at + BEFORE)
    way.span(from.position, way.read(numbers, at + AT_STEP))
    to.position.add(way.rotate(turn))
    to.rotation.multiply(turn, from.rotation.read(numbers, at + AT_STEP + 3))
    to.write(numbers, at + AT_STEP)
  }
}

/** Writes a rotation as three columns of four words. */
function writeColumns(at: number, { x, y, z, w }: Quat): void {
  const { f32 } = heap
  f32[at] = 1 - 2 * (y * y + z * z)
  f32[at + 1] = 2 * (x * y + w * z)
  f32[at + 2] = 2 * (x * z - w * y)
  f32[at + 4] = 2 * (x * y - w * z)
  f32[at + 5] = 1 - 2 * (x * x + z * z)
  f32[at + 6] = 2 * (y * z + w * x)
  f32[at + 8] = 2 * (x * z + w * y)
  f32[at + 9] = 2 * (y * z - w * x)
  f32[at + 10] = 1 - 2 * (x * x + y * y)
}
