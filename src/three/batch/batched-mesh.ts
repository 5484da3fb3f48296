import type { BufferGeometry, Color, Material, Matrix4, Mesh, Object3D } from 'three'
import type { Range } from '../instancing/levels'
import { PLACE_TEXELS } from '../instancing/shading'
import type { View } from '../instancing/view'
import type { Part, PartOwner } from '../meshes/part'
import { isSameKey, MIRRORED, RECEIVES_SHADOW, SKINNED, TRANSPARENT } from './batch-draw'
import type { BatchDraw, DrawKey, Drawn, Instance } from './batch-draw'
import type { Draws } from './draws'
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
  /** Whether a view may see a part. If so, the pose is written. With no part, it is not culled. */
  isInView(view: View, part: Part | undefined): boolean
  wake(): void
}

type Tinted = Material & { color: Color; emissive?: Color; emissiveIntensity: number }

/** One of a mesh's materials. They are chained rather than listed, since nearly every mesh has one. */
class Slot implements Instance {
  readonly drawn: Drawn
  draw: BatchDraw | undefined = undefined
  at = -1
  index = -1
  match: MaterialMatch | undefined = undefined
  next: Slot | undefined = undefined

  constructor(drawn: Drawn) {
    this.drawn = drawn
  }
}

const key = { slot: -1, flags: 0, morphs: 0, renderOrder: 0 } as DrawKey
let numbers = /* @__PURE__ */ new Float32Array(0)

export function isMirror({ elements: e }: Matrix4): boolean {
  return (
    e[0] * (e[5] * e[10] - e[6] * e[9]) +
      e[1] * (e[6] * e[8] - e[4] * e[10]) +
      e[2] * (e[4] * e[9] - e[5] * e[8]) <
    0
  )
}

/** A mesh that a batch draws for one character: an instance in a draw call for each of its materials. */
export abstract class BatchedMesh implements Drawn {
  readonly owner: MeshOwner
  readonly mesh: Mesh
  /** Where its joints' matrices lie, or -1 if there was no room for them. */
  readonly #joints: number
  /** For each morph target, which of the mesh's weights it takes, or -1. Missing if it is the same one. */
  readonly #morphs: readonly number[] | undefined
  readonly #first = new Slot(this)

  constructor(owner: MeshOwner, mesh: Mesh, joints: number, morphs?: readonly number[]) {
    this.owner = owner
    this.mesh = mesh
    this.#joints = joints
    this.#morphs = morphs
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
      if (slot.draw) this.#write(slot.draw, slot.at, slot.match!.material as Tinted)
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
    if (this.#joints < 0) return false
    key.geometry = geometry
    key.morphs =
      this.#morphs?.length ??
      (mesh.morphTargetInfluences ? (geometry.morphAttributes.position?.length ?? 0) : 0)
    key.renderOrder = mesh.renderOrder
    key.flags =
      (isSkinned ? SKINNED : 0) | (isMirrored ? MIRRORED : 0) | (mesh.receiveShadow ? RECEIVES_SHADOW : 0)
    const isList = Array.isArray(material)
    let slot = this.#first
    let fits = this.#enterSlot(slot, isList ? 0 : -1, isList ? material[0] : material)
    for (let i = 1; isList && i < material.length; i++)
      fits = this.#enterSlot((slot = slot.next ??= new Slot(this)), i, material[i]) && fits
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

  #write(draw: BatchDraw, at: number, { color, emissive, emissiveIntensity, opacity }: Tinted): void {
    const { records } = this.owner.draws
    const origin = this.owner.draws.origin.point
    const { elements } = this.place
    if (numbers.length < draw.texels * 4) numbers = new Float32Array(draw.texels * 4)
    const out = numbers
    for (let i = 0; i < 3; i++) {
      out[i] = elements[i]
      out[3 + i] = elements[4 + i]
      out[6 + i] = elements[8 + i]
    }
    out[9] = elements[12] - origin.x
    out[10] = elements[13] - origin.y
    out[11] = elements[14] - origin.z
    out[12] = color.r
    out[13] = color.g
    out[14] = color.b
    out[15] = this.#joints
    out[16] = emissive ? emissive.r * emissiveIntensity : 0
    out[17] = emissive ? emissive.g * emissiveIntensity : 0
    out[18] = emissive ? emissive.b * emissiveIntensity : 0
    out[PLACE_TEXELS * 4] = opacity
    const weights = this.mesh.morphTargetInfluences
    for (let i = PLACE_TEXELS * 4 + 1, morph = 0; i < draw.texels * 4; i++, morph++) {
      const from = morph >= draw.key.morphs ? -1 : this.#morphs ? this.#morphs[morph] : morph
      out[i] = weights && from >= 0 && from < weights.length ? weights[from] : 0
    }
    records.write(at, draw.texels, out)
  }
}
