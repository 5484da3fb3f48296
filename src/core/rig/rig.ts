import { mat4 } from 'gl-matrix'
import { normalizeRotation } from '../rotation'
import { SinewError } from '../errors'
import { deferred } from '../deferred'
import type { HumanBone } from '../humanoid/human-bones'
import { checkLimit, MAX_BONES } from '../limits'
import { warn } from '../logger'
import { unknownName } from '../unknown-name'
import { orderBones } from './bone-order'
import { BONE_FLOATS } from './hierarchy'
import type { SkinBinding } from './model-space-inverses'

export { BONE_FLOATS }

/** One bone of a {@link Rig}, at rest and relative to its parent. */
export interface BoneOptions {
  /** What clips, masks and props know it by. */
  name?: string
  /** Another name that it answers to, such as the one that three.js gave it. */
  alias?: string
  /** The parent's index or name. Left out or -1, the bone is a root. */
  parent?: number | string
  /** `[x, y, z]`. Default: at its parent. */
  position?: ArrayLike<number>
  /** `[x, y, z, w]`. Default: not turned. */
  quaternion?: ArrayLike<number>
  /** `[x, y, z]`. Default: 1 on each axis. */
  scale?: ArrayLike<number>
  /** False for a plain node, which loses to a joint of the same name. Default true. */
  joint?: boolean
  /** @internal Whether it belongs to a skin's skeleton. Default: whether inverse bind matrices are given. */
  skinned?: boolean
}

/** What a {@link Rig} is made from. */
export interface RigOptions {
  /** For messages. */
  name?: string
  /** In any order. A missing entry is a bone whose matrices are the identity. */
  bones: readonly (BoneOptions | null | undefined)[]
  /** One column-major 4x4 matrix for each bone. Default: calculated from the rest pose. */
  inverseBindMatrices?: readonly ArrayLike<number>[]
  /** Which bone plays which part, by VRM's names (`hips`, `leftUpperArm`). Default: guessed from bone names. */
  humanoid?: Readonly<Record<string, string | number>>
  /** @internal The skins that the inverse bind matrices came from. */
  skins?: readonly SkinBinding[]
}

/** A name as three.js rewrites it for its tracks. */
const sanitize = (name: string): string => name.replace(/\s/g, '_').replace(/[[\].:/]/g, '')

/** A hierarchy of bones as rows of arrays. Immutable, and shared by all the characters of a model. */
export class Rig {
  /** For messages. */
  readonly name: string
  /** The bones' names as authored. */
  readonly names: readonly string[]
  /** Each bone's parent, or -1. */
  readonly parents: Int32Array
  /** Bone indices, depth first: parents come before children, and a subtree is a run. */
  readonly order: Int32Array
  /** The rest pose: each bone's local position (3), quaternion (4) and scale (3). */
  readonly rest: Float64Array
  /** Each bone's model-space matrix at rest: 16 numbers, column-major. */
  readonly restMatrices: Float64Array
  /** From model space to each bone's space in the bind pose: 16 numbers, column-major. */
  readonly inverseBindMatrices: Float64Array
  /** The map that it was given, if any. */
  readonly humanoid: RigOptions['humanoid']
  /** @internal Whether each bone is a joint rather than a plain node. */
  readonly joints: readonly boolean[]
  /** @internal Whether each bone belongs to a skin's skeleton. Of two joints with one name, that one wins. */
  readonly skinned: readonly boolean[]
  /** @internal */
  readonly skins: RigOptions['skins']
  readonly #indices = new Map<string, number>()

  /** Throws `invalid-rig` for a cycle of parents, a parent that does not exist or a number that is not finite. */
  constructor(options: RigOptions) {
    const { name = 'rig', bones: listed, inverseBindMatrices, humanoid, skins } = options
    checkLimit(`The number of bones in "${name}"`, listed.length, MAX_BONES)
    const bones = Array.from(listed, (bone) => bone ?? {})
    this.name = name
    this.humanoid = humanoid
    this.skins = skins
    this.names = bones.map((bone) => bone.name ?? '')
    this.joints = bones.map((bone) => bone.joint ?? true)
    this.skinned = bones.map((bone) => bone.skinned ?? !!inverseBindMatrices)
    this.#indexNames(bones)
    this.parents = Int32Array.from(bones, ({ parent = -1 }) =>
      typeof parent === 'string' ? this.ownIndexOf(parent) : parent,
    )
    this.order = orderBones(name, this.names, this.parents)
    this.rest = new Float64Array(bones.length * BONE_FLOATS)
    this.restMatrices = new Float64Array(bones.length * 16)
    this.inverseBindMatrices = new Float64Array(bones.length * 16)

    const supplied = inverseBindMatrices?.length === bones.length ? inverseBindMatrices : undefined
    if (inverseBindMatrices && !supplied) {
      const counts = `${bones.length} bones and ${inverseBindMatrices.length} inverse bind matrices`
      warn(`"${name}" has ${counts}. They were calculated from the rest pose instead.`)
    }
    for (const bone of this.order) this.#place(bone, bones[bone], listed[bone] ? supplied?.[bone] : undefined)
  }

  /** How many bones it has. */
  get size(): number {
    return this.parents.length
  }

  /** A bone's index by its name, as authored or as three.js rewrites it; -1 if there is none. */
  find(bone: string | number): number {
    if (typeof bone === 'number') return bone in this.parents ? bone : -1
    return this.#indices.get(bone) ?? this.#indices.get(sanitize(bone)) ?? -1
  }

  /**
   * A bone's index by its name, or else by its part in a humanoid, such as `leftUpperArm`. Throws `unknown-bone`
   * with the near matches.
   */
  indexOf(bone: string | number): number {
    const index = this.findBone(bone)
    return index >= 0 ? index : this.ownIndexOf(bone)
  }

  /** @internal Like {@link indexOf}, but gives -1. */
  findBone(bone: string | number): number {
    const index = this.find(bone)
    return index >= 0 ? index : (deferred.humanoidOf?.(this).get(bone as HumanBone) ?? -1)
  }

  /** @internal Like {@link find}, but throws. */
  ownIndexOf(bone: string | number): number {
    const index = this.find(bone)
    if (index < 0) throw unknownName('bone', bone, `"${this.name}"`, this.names)
    return index
  }

  /** The bone and all below it, parents first. */
  subtree(bone: number): Int32Array {
    const start = this.order.indexOf(bone)
    const inside = new Set([bone])
    let end = start + 1
    while (end < this.size && inside.has(this.parents[this.order[end]])) inside.add(this.order[end++])
    return this.order.subarray(start, end)
  }

  /** @internal A view of one bone's matrix at rest. */
  restMatrix(bone: number): Float64Array {
    return this.restMatrices.subarray(bone * 16, bone * 16 + 16)
  }

  #indexNames(bones: readonly BoneOptions[]): void {
    for (const worth of [3, 2, 1, 0]) {
      for (const nameOf of [
        (b: BoneOptions) => b.name,
        (b: BoneOptions) => b.alias,
        (b: BoneOptions) => b.name?.trim(),
        (b: BoneOptions) => sanitize(b.name ?? ''),
      ]) {
        bones.forEach((bone, index) => {
          const name = 2 * +this.joints[index] + +this.skinned[index] === worth && nameOf(bone)
          if (name && !this.#indices.has(name)) this.#indices.set(name, index)
        })
      }
    }
  }

  #place(bone: number, options: BoneOptions, inverseBind: ArrayLike<number> | undefined): void {
    const { position = [0, 0, 0], quaternion = [0, 0, 0, 1], scale = [1, 1, 1] } = options
    const [t, q, s] = [position, quaternion, scale].map((part) => Array.from(part))
    const local = [...t, ...q, ...s]
    const where = `Bone "${this.names[bone]}" of "${this.name}"`
    if (local.length !== BONE_FLOATS || !local.every(Number.isFinite)) {
      throw new SinewError(
        'invalid-rig',
        `${where} rests at ${local.join(', ')}. Give 3, 4 and 3 finite numbers.`,
      )
    }
    if (inverseBind && !(inverseBind.length === 16 && Array.from(inverseBind).every(Number.isFinite))) {
      throw new SinewError(
        'invalid-rig',
        `${where} has an inverse bind matrix that is not 16 finite numbers.`,
      )
    }
    normalizeRotation(q)
    this.rest.set([...t, ...q, ...s], bone * BONE_FLOATS)
    const matrix = mat4.fromRotationTranslationScale(this.restMatrix(bone), q, t, s)
    if (this.parents[bone] >= 0) mat4.multiply(matrix, this.restMatrix(this.parents[bone]), matrix)
    this.inverseBindMatrices.set(inverseBind ?? mat4.invert([], matrix) ?? mat4.create(), bone * 16)
  }
}
