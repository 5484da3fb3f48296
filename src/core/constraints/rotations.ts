import { subtreeToModel } from '../posing/edit-pose'
import type { Workspace } from '../posing/workspace'
import { readRotation, writeRotation } from './joints'
import { Quat } from './quat'

const kept = /* @__PURE__ */ new Quat()
const change = /* @__PURE__ */ new Quat()

/** A note of some bones' local rotations. The first bone is above all the others. */
export class Rotations {
  readonly #bones: readonly number[]
  readonly #numbers: Float64Array

  constructor(bones: readonly number[]) {
    this.#bones = bones
    this.#numbers = new Float64Array(bones.length * 4)
  }

  save(workspace: Workspace): void {
    const bones = this.#bones
    for (let i = 0; i < bones.length; i++) readRotation(workspace, bones[i], kept).write(this.#numbers, i * 4)
  }

  restore(workspace: Workspace): void {
    const bones = this.#bones
    for (let i = 0; i < bones.length; i++) writeRotation(workspace, bones[i], kept.read(this.#numbers, i * 4))
    subtreeToModel(workspace, bones[0])
  }

  /** Keeps only a part of each bone's turn since the note was made. */
  blend(workspace: Workspace, part: { readonly weight: number }): void {
    const bones = this.#bones
    for (let i = 0; i < bones.length; i++) {
      change.multiply(readRotation(workspace, bones[i], change), kept.read(this.#numbers, i * 4).invert())
      writeRotation(workspace, bones[i], change.multiply(change.scale(part), kept.invert()))
    }
    subtreeToModel(workspace, bones[0])
  }
}
