import { Matrix4, type Object3D } from 'three'
import { makeObject } from '../meshes/make-object'
import { Palette } from '../meshes/palette'
import { Part } from '../meshes/part'
import type { SoftSkin } from '../meshes/soft-skin'
import type { Skin } from '../model/skin'
import { disposeCopies } from '../properties/private-copies'
import type { Character } from './character'
import type { CharacterObject } from './character-object'
import type { Display } from './display'

const matrix = /* @__PURE__ */ new Matrix4()

/** A character's scene objects and the palettes that they draw with: making them, and freeing them. */
export abstract class PartList {
  readonly character: Character
  readonly object: CharacterObject
  readonly softSkins: SoftSkin[] = []
  parts: readonly Part[] = []
  palettes: readonly Palette[] = []
  readonly onCpu: boolean
  #shadows: { cast?: boolean; receive?: boolean } | undefined = undefined

  constructor(character: Character, object: CharacterObject, onCpu: boolean) {
    this.character = character
    this.object = object
    this.onCpu = onCpu
  }

  abstract partsChanged(): void

  /** Adds a scene object for a mesh, light or camera. */
  addPart(this: Display, node: number, source: Object3D, skin: Skin | undefined): Part {
    const part = this.enlist(node, source, skin)
    const { rig } = this.character
    part.mirrored =
      skin !== undefined && node >= 0 && matrix.fromArray(rig.restMatrices, node * 16).determinant() < 0
    this.object.add(makeObject(part, this.onCpu))
    if (this.#shadows) this.#shade(part)
    return part
  }

  /** Makes a part of an object as it is. */
  enlist(this: Display, node: number, object: Object3D, skin: Skin | undefined): Part {
    let palette = this.palettes.find((each) => each.skin === skin)
    if (skin && !palette) this.palettes = this.palettes.concat((palette = new Palette(this, skin)))
    const part = new Part(this, node, object, palette)
    this.parts = this.parts.concat(part)
    this.partsChanged()
    return part
  }

  removePart(part: Part): void {
    this.parts = this.parts.filter((each) => each !== part)
    this.partsChanged()
    if (part.object !== part.source) {
      part.object.removeFromParent()
      disposeCopies(part.object)
      if ('isLight' in part.object) (part.object as { dispose?(): void }).dispose?.()
    }
    const soft = this.softSkins.findIndex((each) => each.part === part)
    if (soft >= 0) this.softSkins.splice(soft, 1)[0].dispose()
    if (!part.palette || this.parts.some((each) => each.palette === part.palette)) return
    part.palette.free()
    this.palettes = this.palettes.filter((each) => each !== part.palette)
  }

  /** Says whether its meshes cast and receive shadows. Left out, each does as the model's does. */
  setShadows(cast?: boolean, receive?: boolean): void {
    this.#shadows = { cast, receive }
    for (const part of this.parts) this.#shade(part)
  }

  #shade({ object, source }: Part): void {
    if (object === source || !('isMesh' in object)) return
    object.castShadow = this.#shadows?.cast ?? source.castShadow
    object.receiveShadow = this.#shadows?.receive ?? source.receiveShadow
  }
}
