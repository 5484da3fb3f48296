import { Matrix4, type BufferGeometry, type Mesh } from 'three'
import { Block } from '../../core/posing/block'
import type { Table } from '../../core/posing/workspace'
import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { IDENTITY, JOINT_ENTRY } from '../../kernel/layout'
import { looseRadius } from '../character/loose-radius'
import { eightWeightGeometry, hasSecondSet } from '../meshes/eight-weights'
import { extentsOf } from '../meshes/extents'
import type { Part } from '../meshes/part'
import type { Skin } from '../model/skin'
import type { Actor } from './actor'

/** One mesh that every instance has. */
export class Piece {
  /** The actor's own mesh, or a prop. It holds the material, the morph weights and whether it is shown. */
  readonly source: Mesh
  readonly part: Part | undefined
  /** A rigid mesh has a skin of one joint, whose inverse bind matrix is its place on the bone. */
  readonly skin: Skin
  readonly morphs: number
  /** Where its first matrix lies in a record, in texels. */
  matricesAt = 0
  /** Where its alpha lies in a record, in floats. Its morph weights follow. */
  valuesAt = 0
  /** Whether any instance has ever shown it half faded. */
  fades = false

  constructor(source: Mesh, bone: number, part?: Part) {
    this.source = source
    this.part = part
    this.skin = part?.palette?.skin ?? {
      joints: Int32Array.of(bone),
      inverseBinds: Float64Array.from(new Matrix4().elements),
      bones: [],
    }
    this.morphs = source.morphTargetInfluences ? (this.geometry.morphAttributes.position?.length ?? 0) : 0
  }

  /** What the crowd draws. */
  get geometry(): BufferGeometry {
    const { part, source } = this
    if (!part) return source.geometry
    return part.palette && hasSecondSet(part.geometry)
      ? eightWeightGeometry(part.source as Mesh)
      : part.geometry
  }

  get isSkinned(): boolean {
    return this.part?.palette !== undefined
  }

  /** Whether the instance that the actor stands in for shows it. */
  isShownBy(actor: Actor): boolean {
    return this.part ? this.source.visible : actor.shows(this.skin.joints[0])
  }
}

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
    const used = new Uint8Array(rig.size)
    this.pieces = pieces
    this.version++
    this.#jointCount = skins.reduce((sum, skin) => sum + skin.joints.length, 0)
    this.#joints?.free()
    this.#joints = new Block(this.#jointCount * JOINT_ENTRY)

    let row = 0
    for (const skin of skins) {
      for (const piece of pieces) if (piece.skin === skin) piece.matricesAt = row * 3
      for (const [joint, bone] of skin.joints.entries()) {
        const at = this.#joints.address + row++ * JOINT_ENTRY
        packMatrix(skin.inverseBinds, joint * 16, at)
        heap.i32[at + 12] = bone < 0 ? IDENTITY : workspace.modelOf(bone)
        for (let each = bone; each >= 0 && !used[each]; each = rig.parents[each]) used[each] = 1
      }
    }
    let floats = row * 12
    for (const piece of pieces) {
      piece.valuesAt = floats
      floats += 1 + piece.morphs
    }
    this.texels = Math.ceil(floats / 4)
    this.#bones = workspace.share(`bones ${used.join('')}`, () =>
      workspace.listBones(rig.order.filter((bone) => used[bone])),
    )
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

/** Writes a column-major 4x4 matrix to the kernel's memory without its constant row. */
function packMatrix(matrices: ArrayLike<number>, from: number, to: number): void {
  for (let i = 0; i < 12; i++) heap.f32[to + i] = matrices[from + i + Math.floor(i / 3)]
}
