import { Matrix4, type Object3D } from 'three'
import type { Slot } from '../../core/blending/slot'
import type { Vec } from '../../core/constraints/vec'
import { CHECKSUM } from '../../core/frame/row'
import { cells } from '../../core/memory/cells'
import type { ModifierWeight } from '../../core/modifiers/modifier-weight'
import type { RootMotion } from '../../core/motion/root-motion/root-motion'
import { Shift } from '../../core/motion/root-motion/shift'
import type { Surroundings } from '../../core/springs/surroundings'
import { LAST_FRAME, PRESENT, type Moment } from '../../core/time/moment'
import type { Character } from '../character/character'
import type { CrowdSkeleton } from '../crowd/crowd-skeleton'
import { slotOn } from '../properties/property-routes'
import { matrixWithin, poseCarriers } from './scene-matrices'

const TRANSFORM = ['position', 'rotation', 'quaternion', 'scale']

const matrix = /* @__PURE__ */ new Matrix4()
const travelled = /* @__PURE__ */ new Matrix4()
const way = /* @__PURE__ */ new Shift()

/** Where a character or a crowd is in the scene, now and in the past, for its springs. */
export class SpringSurroundings implements Surroundings {
  readonly #character: Character
  readonly #strength: ModifierWeight
  readonly #crowd: CrowdSkeleton['crowd'] | undefined
  readonly #object: Object3D
  readonly #toWorld = new Matrix4()
  /** The renderer's count of poses once it has taken the last frame's. */
  #version = -1
  /** For a crowd whose clock stands still, a number that changes with its poses and its forces. */
  #checksum = NaN
  readonly #push: Vec
  /** The first `#slotCount` are the transforms that tracks animate, on it and above it. */
  readonly #slots: Slot[] = []
  #slotCount = 0
  /** Root motion's way from the present to the moment that was last recalled, and its latest stretch. */
  readonly #travel = new Shift()
  readonly #stretch = { from: 0.5, to: 0.5 }

  constructor(character: Character, strength: ModifierWeight, push: Vec) {
    this.#push = push
    this.#character = character
    this.#strength = strength
    this.#crowd = (character as Partial<CrowdSkeleton>).crowd
    this.#object = this.#crowd?.object ?? character.object
  }

  isOn(): boolean {
    // A crowd's modifiers are polled for one instance at a time.
    if (this.#crowd) this.#strength.poll(PRESENT)
    return this.#strength.weight > 0
  }

  hasPoseChanged(): boolean {
    const { stale, version } = this.#character.renderer
    return this.#crowd
      ? this.#hasCrowdChanged(this.#character as CrowdSkeleton)
      : stale || version !== this.#version
  }

  notePose(): void {
    const { stale, version } = this.#character.renderer
    this.#version = version + Number(stale)
  }

  locate(): void {
    poseCarriers(this.#object, this.#object)
    matrixWithin(this.#object, null, this.#toWorld)
  }

  matrixOf(instance: number): readonly number[] {
    if (!this.#crowd) return this.#toWorld.elements
    return matrix.fromArray(this.#crowd.matrices, instance * 16).premultiply(this.#toWorld).elements
  }

  recall(moment: Moment, isFirst: boolean): readonly number[] {
    const stretch = this.#stretch
    const travel = this.#travel
    if (isFirst) {
      this.#listSlots()
      travel.clear()
      stretch.to = this.#strength.fader.clock.time
    }
    for (let i = 0; i < this.#slotCount; i++) this.#slots[i].apply(moment)
    if (this.#slotCount > 0) matrixWithin(this.#object, null, this.#toWorld)
    const elements = this.matrixOf(moment.instance)

    stretch.from = stretch.to
    stretch.to = moment.time
    if (!(this.#character.mover as Partial<RootMotion> | undefined)?.recall?.(moment, stretch, way))
      return elements
    travel.append(way)
    travelled.makeRotationY(travel.turn).setPosition(travel.x, travel.y, travel.z)
    return matrix.fromArray(elements).multiply(travelled).elements
  }

  restore(): void {
    for (let i = 0; i < this.#slotCount; i++) this.#slots[i].apply(LAST_FRAME)
    if (this.#slotCount > 0) matrixWithin(this.#object, null, this.#toWorld)
    this.#slotCount = 0
  }

  /** A crowd keeps no count of its poses. While it plays, it is taken to change. */
  #hasCrowdChanged(skeleton: CrowdSkeleton): boolean {
    const before = this.#checksum
    const push = this.#push
    this.#checksum = NaN
    if (this.#strength.fader.clock.rate !== 0) return true
    let sum = skeleton.restructures
    for (let i = 0; i < skeleton.instanceSet.count; i++) {
      skeleton.evaluate(skeleton.momentOf(i))
      sum += cells[skeleton.samples + CHECKSUM] * Math.sqrt(i + Math.E)
    }
    this.#checksum = sum + push.x * Math.PI + push.y * Math.SQRT2 + push.z * Math.LN2
    return !Number.isNaN(before) && this.#checksum !== before
  }

  #listSlots(): void {
    this.#slotCount = 0
    for (let node: Object3D | null = this.#object; node; node = node.parent) {
      for (let i = 0; i < TRANSFORM.length; i++) {
        const slot = slotOn(node, TRANSFORM[i])
        if (slot?.feeds.length) this.#slots[this.#slotCount++] = slot
      }
    }
  }
}
