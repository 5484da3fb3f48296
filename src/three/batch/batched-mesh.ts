import type { BufferGeometry, Color, Material, Matrix4, Mesh, Object3D, Vector3 } from 'three'
import type { Range } from '../instancing/levels'
import { PLACE_TEXELS } from '../instancing/shading'
import type { View } from '../instancing/view'
import type { Part, PartOwner } from '../meshes/part'
import type { Skin } from '../model/skin'
import { isSameKey, MIRRORED, RECEIVES_SHADOW, SKINNED, TRANSPARENT } from './batch-draw'
import type { DrawKey, Drawn, Instance } from './batch-draw'
import type { Draws } from './draws'
import type { MaterialMatch } from './material-match'
import { UNSKINNED } from './records'
import type { SharedPose } from './shared-pose'

/** A character in a batch, as its meshes see it. */
export interface MeshOwner {
  readonly draws: Draws
  readonly pose: SharedPose
  readonly position: Vector3
  readonly renderer: PartOwner
  /** Where the model's own meshes are drawn. Missing while they are at any distance. */
  readonly nearest: Range | undefined
  /** Whether an object, and all between it and the batch, are visible. */
  shows(object: Object3D): boolean
  /** Whether a view may see a part. If so, the pose is written. With no part, it is not culled. */
  isInView(view: View, part: Part | undefined): boolean
  wake(): void
}

interface Look {
  geometry: BufferGeometry
  material: Mesh['material']
  /** The model's. */
  original: Mesh['material']
  isSkinned: boolean
  isMirrored: boolean
}

type Tinted = Material & { color: Color; emissive?: Color; emissiveIntensity: number }

/** How a mesh is to be drawn just now. Fill it in before `enter`. */
export const look = { isSkinned: false, isMirrored: false } as Look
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
  readonly position: Vector3
  readonly #skin: Skin | undefined
  /** For each morph target, which of the mesh's weights it takes, or -1. Missing if it is the same one. */
  readonly #morphs: readonly number[] | undefined
  /** Where its joints' matrices lie, or -1. */
  #joints = -1
  readonly #instances: (Instance | undefined)[] = []
  readonly #matches: MaterialMatch[] = []

  constructor(owner: MeshOwner, mesh: Mesh, skin: Skin | undefined, morphs?: readonly number[]) {
    this.owner = owner
    this.mesh = mesh
    this.position = owner.position
    this.#skin = skin
    this.#morphs = morphs
  }

  abstract isSeenBy(view: View): boolean

  /** Leads from the space that its joints pose it in to the world. */
  protected abstract get place(): Matrix4

  leave(): void {
    while (this.#instances.length > 0) this.#exit(this.#instances.length - 1)
  }

  wake(): void {
    this.owner.wake()
  }

  /** Writes where it stands, its colours and its morph weights. */
  write(): void {
    const instances = this.#instances
    for (let i = 0; i < instances.length; i++)
      if (instances[i]) this.#write(instances[i]!, this.#matches[i].material as Tinted)
  }

  protected isWithin({ near, far }: Range, { eye }: View): boolean {
    const { x, y, z } = this.position
    const distance = Math.sqrt((x - eye.x) ** 2 + (y - eye.y) ** 2 + (z - eye.z) ** 2) * eye.w
    return distance >= near && distance < far
  }

  /** Moves to the draw calls that fit. Returns false if any material has none. */
  protected enter(): boolean {
    const { geometry, material, original, isSkinned, isMirrored } = look
    const { mesh } = this
    key.geometry = geometry
    key.morphs =
      this.#morphs?.length ??
      (mesh.morphTargetInfluences ? (geometry.morphAttributes.position?.length ?? 0) : 0)
    key.renderOrder = mesh.renderOrder
    key.flags =
      (isSkinned ? SKINNED : 0) | (isMirrored ? MIRRORED : 0) | (mesh.receiveShadow ? RECEIVES_SHADOW : 0)
    const count = Array.isArray(material) ? material.length : 1
    while (this.#instances.length > count) this.#exit(this.#instances.length - 1)
    let fits = true
    for (let i = 0; i < count; i++) {
      key.slot = Array.isArray(material) ? i : -1
      const own = Array.isArray(material) ? material[i] : material
      fits = this.#enterSlot(i, own, (Array.isArray(original) ? original[i] : original) ?? own) && fits
    }
    if (fits && this.#joints < 0) this.#joints = this.#skin ? this.owner.pose.placeOf(this.#skin) : UNSKINNED
    return fits && this.#joints >= 0
  }

  #enterSlot(i: number, material: Material | undefined, original: Material): boolean {
    const { draws } = this.owner
    if (material && this.#matches[i]?.material !== material)
      this.#matches[i] = draws.matchOf(material, original)
    const base = material && this.#matches[i].baseIn(draws.update)
    let instance = this.#instances[i]
    if (base) {
      key.material = base
      key.flags = material.transparent ? key.flags | TRANSPARENT : key.flags & ~TRANSPARENT
    }
    if (!base || !instance || !isSameKey(instance.draw.key, key)) {
      // In this order, so that the texture is not given back in between.
      const entered = base && draws.enter(this, key, base === original)
      if (instance) draws.exit(instance)
      instance = this.#instances[i] = entered
    }
    if (instance && this.mesh.castShadow) instance.draw.castShadow = true
    return instance !== undefined
  }

  #exit(last: number): void {
    const instance = this.#instances[last]
    this.#instances.pop()
    if (instance) this.owner.draws.exit(instance)
  }

  #write({ draw, at }: Instance, { color, emissive, emissiveIntensity, opacity }: Tinted): void {
    const { origin, records } = this.owner.draws
    const { elements } = this.place
    if (numbers.length < draw.texels * 4) numbers = new Float32Array(draw.texels * 4)
    for (let i = 0; i < 3; i++) {
      numbers[i] = elements[i]
      numbers[3 + i] = elements[4 + i]
      numbers[6 + i] = elements[8 + i]
    }
    numbers[9] = elements[12] - origin.x
    numbers[10] = elements[13] - origin.y
    numbers[11] = elements[14] - origin.z
    numbers[12] = color.r
    numbers[13] = color.g
    numbers[14] = color.b
    numbers[15] = this.#joints
    numbers[16] = emissive ? emissive.r * emissiveIntensity : 0
    numbers[17] = emissive ? emissive.g * emissiveIntensity : 0
    numbers[18] = emissive ? emissive.b * emissiveIntensity : 0
    numbers[PLACE_TEXELS * 4] = opacity
    const weights = this.mesh.morphTargetInfluences
    for (let i = PLACE_TEXELS * 4 + 1, morph = 0; i < draw.texels * 4; i++, morph++) {
      const from = morph >= draw.key.morphs ? -1 : this.#morphs ? this.#morphs[morph] : morph
      numbers[i] = weights && from >= 0 && from < weights.length ? weights[from] : 0
    }
    records.write(at, draw.texels, numbers)
  }
}
