import type { Bone, Object3D } from 'three'
import { NONE } from '../../core/animator'
import { cells, claimCells } from '../../core/memory/cells'
import type { Table } from '../../core/posing/workspace'
import { makeObject } from '../meshes/make-object'
import { Palette } from '../meshes/palette'
import { Part, type Deformed, type PartOwner, type Shadows } from '../meshes/part'
import { isPlainMesh } from '../meshes/plain-mesh'
import type { PartSource } from '../model/read-scene'
import type { Skin } from '../model/skin'
import { disposeCopies } from '../properties/private-copies'
import type { CharacterObject } from './character-object'
import type { LiveBones } from './live-bones'

/** A palette for the kernel to write: four texels to a joint, unless it says three. */
export interface PaletteTarget {
  joints: Table
  address: number
  rows?: number
}

/** A character's place in a batch. */
export interface BatchSeat {
  /** Those that the batch needs posed, whichever parts are shown. */
  readonly bones: readonly number[]
  readonly targets: readonly PaletteTarget[]
  /** Its matrices are being updated from outside the batch, which it may have left. */
  visit(root: Object3D): void
  leave(): void
}

/** A character's scene objects and the palettes that they draw with: making them, and freeing them. */
export abstract class PartList {
  readonly character: PartOwner['character']
  readonly object: CharacterObject
  softSkins: readonly Deformed[] = NONE
  /** The parts that their nodes move. */
  protected rigidParts: readonly Part[] = NONE
  /** The address of a count, and then of each palette's table of joints, its length, its address and its rows. */
  protected paletteList: number = 0
  /** How many of those, from the first on, are its meshes' own. */
  protected ownPalettes = 0
  /** How many palettes that list has room for. */
  #room = -1
  parts: readonly Part[] = []
  palettes: readonly Palette[] = []
  liveBones: LiveBones | undefined = undefined
  seat: BatchSeat | undefined = undefined
  realBones: readonly Bone[] | undefined = undefined
  readonly onCpu: boolean
  #shadows: Shadows | undefined = undefined

  constructor(character: PartOwner['character'], object: CharacterObject, onCpu: boolean) {
    this.character = character
    this.object = object
    this.onCpu = onCpu
  }

  abstract restructure(): void

  /** Adds a scene object for a mesh, light or camera. */
  addPart(this: PartList & PartOwner, node: number, { object, skin, rest }: PartSource): Part {
    const part = this.enlist(node, object, skin)
    part.rest = rest
    this.object.add(makeObject(part, this.onCpu))
    if (this.#shadows) this.shade(part)
    return part
  }

  /** Makes a part of an object as it is. */
  enlist(this: PartList & PartOwner, node: number, object: Object3D, skin: Skin | undefined): Part {
    let palette = this.palettes.find((each) => each.skin === skin)
    if (skin && !palette) this.palettes = [...this.palettes, (palette = new Palette(this, skin))]
    const part = new Part(this, node, object, palette)
    this.parts = [...this.parts, part]
    this.restructure()
    return part
  }

  removePart(part: Part): void {
    if (!this.parts.includes(part)) return
    this.parts = this.parts.filter((each) => each !== part)
    if (part.object !== part.source) {
      part.object.removeFromParent()
      disposeCopies(part.object)
      if (!isPlainMesh(part.object)) (part.object as { dispose?(): void }).dispose?.()
    }
    this.softSkins.find((each) => each.part === part)?.dispose()
    this.softSkins = this.softSkins.filter((each) => each.part !== part)
    this.character.workspace.leave(part)
    if (!this.parts.some((each) => each.palette === part.palette)) {
      part.palette?.free()
      this.palettes = this.palettes.filter((each) => each !== part.palette)
    }
    this.restructure()
  }

  /** Says whether its meshes cast and receive shadows. Left out, each does as the model's does. */
  setShadows(castShadow?: boolean, receiveShadow?: boolean): void {
    this.#shadows = { castShadow, receiveShadow }
    for (const part of this.parts) this.shade(part)
  }

  /** Lists what a pose is written to. */
  protected listTargets(): void {
    const palettes = [this.palettes, this.liveBones?.palettes ?? [], this.seat?.targets ?? []].flat()
    const rigid = this.parts.filter((part) => !part.palette)
    this.rigidParts = rigid.length > 0 ? rigid : NONE
    if (palettes.length > this.#room)
      this.paletteList = claimCells(this, 1 + 4 * (this.#room = palettes.length))
    this.ownPalettes = this.palettes.length
    cells[this.paletteList] = palettes.length
    palettes.forEach(({ joints, address, rows = 4 }: PaletteTarget, i) =>
      cells.set([joints.address, joints.count, address, rows], this.paletteList + 1 + 4 * i),
    )
  }

  shade({ object, source, shadows }: Part): void {
    if (object === source || !('isMesh' in object)) return
    object.castShadow = shadows?.castShadow ?? this.#shadows?.castShadow ?? source.castShadow
    object.receiveShadow = shadows?.receiveShadow ?? this.#shadows?.receiveShadow ?? source.receiveShadow
  }
}
