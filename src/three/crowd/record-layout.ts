import { Block } from '../../core/posing/block'
import type { Table } from '../../core/posing/workspace'
import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { JOINT_ENTRY } from '../../kernel/layout'
import { looseRadius } from '../character/loose-radius'
import { boneTable, withAncestors } from '../character/used-bones'
import { extentsOf } from '../meshes/extents'
import { writeJoints } from '../meshes/palette'
import type { Actor } from './actor'
import type { Piece } from './piece'

/** The layout of one pose in a texture: a 3x4 matrix for each joint of each skin, then the meshes' values. */
export class RecordLayout {
  pieces: readonly Piece[] = []
  /** The size of a record, in texels of four floats. */
  texels = 0
  /** Counts changes to the layout. */
  version = 0
  readonly #actor: Actor
  #joints: Block | undefined = undefined
  #jointCount = 0
  #bones: Table = { address: 0, count: 0 }

  constructor(actor: Actor) {
    this.#actor = actor
  }

  arrange(pieces: readonly Piece[]): void {
    const { workspace, rig } = this.#actor
    const skins = [...new Set(pieces.map((piece) => piece.skin))]
    this.pieces = pieces
    this.version++
    this.#jointCount = skins.reduce((sum, skin) => sum + skin.joints.length, 0)
    this.#joints?.free()
    this.#joints = new Block(this.#jointCount * JOINT_ENTRY)

    let row = 0
    for (const skin of skins) {
      for (const piece of pieces) if (piece.skin === skin) piece.matricesAt = row * 3
      writeJoints(workspace, skin, this.#joints.address + row * JOINT_ENTRY)
      row += skin.joints.length
    }
    let floats = row * 12
    for (const piece of pieces) {
      piece.valuesAt = floats
      floats += 1 + piece.morphs
    }
    this.texels = Math.ceil(floats / 4)
    const joints = skins.flatMap((skin) => [...skin.joints])
    this.#bones = boneTable(workspace, withAncestors(rig, joints))
  }

  /** Solves the actor as it stands, and writes its matrices to the record at `address`. */
  writePose(address: number): void {
    this.#actor.solve(this.#bones)
    kernel.palette(this.#joints!.address, this.#jointCount, address, 3)
  }

  /** Writes the meshes' alphas and morph weights. Returns whether any differs from what was there. */
  writeValues(address: number): boolean {
    const { pieces } = this
    const { f32 } = heap
    let changed = false
    for (let p = 0; p < pieces.length; p++) {
      const piece = pieces[p]
      const { source, part, morphs } = piece
      const at = address + piece.valuesAt
      const alpha = !piece.isShownBy(this.#actor) ? 0 : part ? Math.fround(part.alpha) : 1
      if (alpha > 0 && alpha < 1) piece.fades = true
      if (f32[at] !== alpha) changed = true
      f32[at] = alpha
      for (let m = 0; m < morphs; m++) {
        const weight = Math.fround(source.morphTargetInfluences![m])
        if (f32[at + 1 + m] !== weight) changed = true
        f32[at + 1 + m] = weight
      }
    }
    return changed
  }

  /** How far from its origin an instance can reach, with morph weights up to 1. Infinity if there is no telling. */
  measureRadius(): number {
    const { poser, constraints } = this.#actor
    if (!constraints.every((constraint) => constraint.turnsOnly)) return Infinity
    const meshes = this.pieces.map(({ geometry, skin, isSkinned }) => ({
      extents: extentsOf(geometry, isSkinned),
      skin,
      node: -1,
    }))
    const { radius, perMorph } = looseRadius(poser, meshes)
    const morphed = meshes.map(({ extents }) => extents.morphReach.reduce((sum, reach) => sum + reach, 0))
    const reach = radius + perMorph * Math.max(0, ...morphed)
    return reach >= 0 ? reach : Infinity
  }

  dispose(): void {
    this.#joints?.free()
  }
}
