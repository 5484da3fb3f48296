import { Matrix4, type Object3D } from 'three'
import type { Constraint } from '../../core/posing/constraint'
import type { Character } from '../character/character'
import type { CharacterObject } from '../character/character-object'

const fresh = /* @__PURE__ */ new Matrix4()
/** True while one character reads another, which must not then read a third, and so on round a crowd. */
let isFollowing = false

/** Poses the characters that an object hangs on. Returns whether `own` is one of them; that one is left alone. */
export function poseCarriers(object: Object3D, own: Object3D): boolean {
  for (let node = object.parent; node; node = node.parent) {
    if (node === own) return true
    const { display } = node as CharacterObject
    if (!display) continue
    const before = isFollowing
    isFollowing = true
    try {
      display.poseForWorldMatrices()
    } finally {
      isFollowing = before
    }
  }
  return false
}

/**
 * An object's matrix in the space of an ancestor, or of the world. It is made from the local transforms, because
 * `matrixWorld` is a frame old until three draws.
 */
export function matrixWithin(object: Object3D, ancestor: Object3D | null, out: Matrix4): Matrix4 {
  if (object === ancestor) return out.identity()
  for (let node: Object3D | null = object; node && node !== ancestor; node = node.parent) {
    const isManual = !node.matrixWorldAutoUpdate && !ancestor
    if (node.matrixAutoUpdate) node.updateMatrix()
    const matrix = isManual ? node.matrixWorld : node.matrix
    if (node === object) out.copy(matrix)
    else out.premultiply(matrix)
    if (isManual) break
  }
  return out
}

/**
 * Where a character stands, worked out at most once for all of its rules. It is a constraint only so as to be
 * ticked before them.
 */
export class Placement implements Constraint {
  readonly space = 'local'
  readonly order = -Infinity
  readonly turnsOnly = true
  readonly toWorld = new Matrix4()
  /** All zeros while the character is scaled to nothing. */
  readonly toModel = new Matrix4()
  /** Counts its moves. */
  version = 0
  readonly #character: Character
  #rules: readonly Constraint[] = []
  #isKnown = false

  constructor(character: Character) {
    this.#character = character
  }

  add(rule: Constraint): void {
    if (this.#rules.length === 0) this.#character.addConstraint(this)
    this.#rules = [...this.#rules, rule]
    this.#character.addConstraint(rule)
  }

  remove(rule: Constraint): void {
    this.#rules = this.#rules.filter((each) => each !== rule)
    this.#character.removeConstraint(rule)
    if (this.#rules.length === 0) this.#character.removeConstraint(this)
  }

  tick(): boolean {
    return (this.#isKnown = false)
  }

  apply(): void {}

  /** Brings the matrices up to date. */
  update(): void {
    if (this.#isKnown) return
    const { object } = this.#character
    this.#isKnown = true
    poseCarriers(object, object)
    if (matrixWithin(object, null, fresh).equals(this.toWorld)) return
    this.toWorld.copy(fresh)
    this.toModel.copy(fresh).invert()
    this.version++
  }

  /** Reads the rules' inputs again: the program moves things between the frame and its drawing. */
  recheck(): void {
    const character = this.#character
    if (isFollowing || character.isUpdating || character.disposed) return
    character.wake()
    character.isUpdating = true
    try {
      this.tick()
      for (let i = 0; i < this.#rules.length; i++) if (this.#rules[i].tick()) character.invalidate()
    } finally {
      character.isUpdating = false
    }
  }
}
