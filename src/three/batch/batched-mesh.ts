import type { BufferGeometry, Material, Matrix4, Mesh, Object3D } from 'three'
import type { Range } from '../instancing/levels'
import type { View } from '../instancing/view'
import type { Part, PartOwner } from '../meshes/part'
import { isSameKey, MIRRORED, RECEIVES_SHADOW, SKINNED, TRANSPARENT } from './batch-draw'
import type { BatchDraw, DrawKey, Drawn, Instance } from './batch-draw'
import type { Draws } from './draws'
import { writeRecord, type Recorded } from './instance-record'
import type { MaterialMatch } from './material-match'

/** A character in a batch, as its meshes see it. */
export interface MeshOwner {
  readonly draws: Draws
  readonly renderer: PartOwner
  readonly root: Object3D
  /** Where the model's own meshes are drawn. Missing while they are at any distance. */
  readonly nearest: Range | undefined
  /** Whether an object, and all between it and the root, are visible. */
  shows(object: Object3D): boolean
  /** Whether a view may see a part, whose record is `at`. If so, the pose is written. With no part, it is not culled. */
  isInView(view: View, at: number, part: Part | undefined): boolean
  wake(): void
}

/** One of a mesh's materials. Nearly every mesh has one, so it is its own first slot, and the others are chained to it. */
abstract class Slot implements Instance {
  abstract readonly drawn: Drawn
  draw: BatchDraw | undefined = undefined
  at = -1
  index = -1
  match: MaterialMatch | undefined = undefined
  next: Slot | undefined = undefined
}

class LaterSlot extends Slot {
  readonly drawn: Drawn

  constructor(drawn: Drawn) {
    super()
    this.drawn = drawn
  }
}

const key = { slot: -1, flags: 0, morphs: 0, renderOrder: 0 } as DrawKey

export function isMirror({ elements: e }: Matrix4): boolean {
  return (
    e[0] * (e[5] * e[10] - e[6] * e[9]) +
      e[1] * (e[6] * e[8] - e[4] * e[10]) +
      e[2] * (e[4] * e[9] - e[5] * e[8]) <
    0
  )
}

/** A mesh that a batch draws for one character: an instance in a draw call for each of its materials. */
export abstract class BatchedMesh extends Slot implements Drawn, Recorded {
  readonly drawn: Drawn = this
  readonly owner: MeshOwner
  readonly mesh: Mesh
  readonly joints: number
  readonly morphs: readonly number[] | undefined
  readonly #first: Slot = this

  constructor(owner: MeshOwner, mesh: Mesh, joints: number, morphs?: readonly number[]) {
    super()
    this.owner = owner
    this.mesh = mesh
    this.joints = joints
    this.morphs = morphs
  }

  abstract isSeenBy(view: View): boolean

  /** Leads from the space that its joints pose it in to the world. */
  abstract get place(): Matrix4

  /** The material that a model gives the mesh, of which its own may be a tint. */
  protected abstract get original(): Mesh['material']

  /** Whether its geometry is one that every character of its model has. */
  protected get hasModelsShape(): boolean {
    return true
  }

  leave(): void {
    this.#exitFrom(this.#first)
  }

  wake(): void {
    this.owner.wake()
  }

  /** Writes where it stands, its colours and its morph weights. */
  write(): void {
    for (let slot: Slot | undefined = this.#first; slot; slot = slot.next)
      if (slot.draw) writeRecord(this.owner.draws, slot, this, slot.match!.material)
  }

  protected isWithin({ near, far }: Range, { eye }: View): boolean {
    const e = this.owner.root.matrixWorld.elements
    const distance = Math.sqrt((e[12] - eye.x) ** 2 + (e[13] - eye.y) ** 2 + (e[14] - eye.z) ** 2) * eye.w
    return distance >= near && distance < far
  }

  /** Moves to the draw calls that fit. Returns false if any material has none. */
  protected enter(
    geometry: BufferGeometry,
    material: Mesh['material'],
    isSkinned: boolean,
    isMirrored: boolean,
  ): boolean {
    const { mesh } = this
    if (this.joints < 0) return false
    key.geometry = geometry
    key.morphs =
      this.morphs?.length ??
      (mesh.morphTargetInfluences ? (geometry.morphAttributes.position?.length ?? 0) : 0)
    key.renderOrder = mesh.renderOrder
    key.flags =
      (isSkinned ? SKINNED : 0) | (isMirrored ? MIRRORED : 0) | (mesh.receiveShadow ? RECEIVES_SHADOW : 0)
    const isList = Array.isArray(material)
    let slot = this.#first
    let fits = this.#enterSlot(slot, isList ? 0 : -1, isList ? material[0] : material)
    for (let i = 1; isList && i < material.length; i++)
      fits = this.#enterSlot((slot = slot.next ??= new LaterSlot(this)), i, material[i]) && fits
    this.#exitFrom(slot.next)
    return fits
  }

  #enterSlot(slot: Slot, index: number, material: Material | undefined): boolean {
    const { draws } = this.owner
    if (material && slot.match?.material !== material) {
      const { original } = this
      slot.match = draws.matchOf(material, (Array.isArray(original) ? original[index] : original) ?? material)
    }
    const base = material && slot.match!.baseIn(draws.update)
    if (!base) draws.exit(slot)
    else {
      key.material = base
      key.slot = index
      key.flags = material.transparent ? key.flags | TRANSPARENT : key.flags & ~TRANSPARENT
      if (!slot.draw || !isSameKey(slot.draw.key, key))
        draws.enter(slot, key, base === slot.match!.original && this.hasModelsShape)
    }
    if (slot.draw && this.mesh.castShadow) slot.draw.castShadow = true
    return slot.draw !== undefined
  }

  #exitFrom(slot: Slot | undefined): void {
    for (; slot; slot = slot.next) this.owner.draws.exit(slot)
  }
}
