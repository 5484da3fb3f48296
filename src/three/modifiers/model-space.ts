import { Matrix4, type Object3D } from 'three'
import type { PoseStep } from '../../core/modifiers/modifier'
import type { Skeleton } from '../../core/skeleton'
import { PRESENT } from '../../core/time/moment'
import { isFollowing, matrixWithin, poseCarriers } from './scene-matrices'

type Placed = Skeleton<never> & { readonly object: Object3D }

const fresh = /* @__PURE__ */ new Matrix4()

/**
 * Where a character stands, worked out at most once for all of its built-in modifiers. It is a step only so as to be
 * polled before them.
 */
export class ModelSpace implements PoseStep {
  readonly space = 'local'
  readonly order = -Infinity
  readonly turnsOnly = true
  readonly toWorld = new Matrix4()
  /** All zeros while the character is scaled to nothing. */
  readonly toModel = new Matrix4()
  /** Counts its moves. */
  version = 0
  readonly #character: Placed
  #users: readonly PoseStep[] = []
  #isKnown = false

  /** The character's one, made when first asked for. */
  static of(character: Placed & { modelSpace: ModelSpace | undefined }): ModelSpace {
    return (character.modelSpace ??= new ModelSpace(character))
  }

  private constructor(character: Placed) {
    this.#character = character
  }

  add(modifier: PoseStep): void {
    if (this.#users.length === 0) this.#character.addStep(this)
    this.#users = [...this.#users, modifier]
    this.#character.addStep(modifier)
  }

  remove(modifier: PoseStep): void {
    this.#users = this.#users.filter((each) => each !== modifier)
    this.#character.removeStep(modifier)
    if (this.#users.length === 0) this.#character.removeStep(this)
  }

  poll(): boolean {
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

  /** Reads the modifiers' inputs again: the program moves things between the frame and its drawing. */
  recheck(): void {
    const character = this.#character
    const users = this.#users
    if (isFollowing || character.disposed || character.isBusy) return
    character.isUpdating = true
    try {
      this.poll()
      for (let i = 0; i < users.length; i++) if (users[i].poll(PRESENT)) character.invalidate()
    } finally {
      character.isUpdating = false
    }
    for (let i = 0; i < users.length; i++) users[i].catchUp?.()
  }
}
