import { DataTexture, FloatType, Matrix4, RGBAFormat, Skeleton as ThreeSkeleton, type Bone } from 'three'
import { Block } from '../../core/memory/block'
import { withoutDust, type Table, type Workspace } from '../../core/posing/workspace'
import { remember } from '../../core/remember'
import { heap } from '../../kernel/heap'
import { IDENTITY, JOINT_ENTRY } from '../../kernel/layout'
import { deferredThree } from '../deferred'
import type { Skin } from '../model/skin'
import type { PartOwner } from './part'

/** Writes the kernel's entry for each of a skin's joints: its inverse bind matrix, and where its bone's matrix is. */
export function writeJoints(workspace: Workspace, skin: Skin, address: number): void {
  skin.joints.forEach((bone, joint) => {
    const at = address + joint * JOINT_ENTRY
    for (let i = 0; i < 12; i++)
      heap.f32[at + i] = withoutDust(skin.inverseBinds[joint * 16 + Math.floor(i / 3) * 4 + (i % 3)])
    heap.i32[at + 12] = bone < 0 ? IDENTITY : workspace.modelOf(bone)
  })
}

/** The kernel's table of a skin's joints, shared by all of the rig's characters. */
export function jointTable(workspace: Workspace, skin: Skin, user: object, key: unknown = skin): Table {
  return workspace.share(
    key,
    (claim) => {
      const address = claim(skin.joints.length * JOINT_ENTRY)
      writeJoints(workspace, skin, address)
      return { address, count: skin.joints.length }
    },
    user,
  )
}

const inversesOf = /* @__PURE__ */ new WeakMap<Float64Array, Matrix4[]>()

/** The side of the smallest power-of-two square that fits, and in which no matrix straddles two rows. */
const textureSide = (joints: number): number => Math.max(4, 2 ** Math.ceil(Math.log2(joints * 4) / 2))

/** A bone texture's image. Its data follows the kernel's memory when that grows. */
class PaletteImage {
  readonly width: number
  readonly height: number
  readonly #block: Block

  constructor(block: Block, side: number) {
    this.#block = block
    this.width = this.height = side
  }

  get data(): Float32Array {
    return this.#block.floats
  }
}

// TypeScript does not let an accessor replace a field, so the field is left out of the base's type.
const Base = ThreeSkeleton as unknown as new () => Omit<
  ThreeSkeleton,
  | 'bones'
  | 'boneInverses'
  | 'clone'
  | 'init'
  | 'calculateInverses'
  | 'boneMatrices'
  | 'boneTexture'
  | 'dispose'
  | 'update'
  | 'computeBoneTexture'
  | 'pose'
>

/** One skin's matrices on one character, in model space, as the three.js `Skeleton` that its meshes draw with. */
export class Palette extends Base {
  readonly skin: Skin
  readonly address: number
  readonly renderer: PartOwner
  readonly joints: Table
  /** `boneInverses`, for code that knows that `bones` may be stand-ins. */
  readonly inverses: Matrix4[]
  /** Whether meshes that are not the character's parts draw with it. */
  hasGuests = false
  readonly #block: Block
  #realBones: Bone[] | undefined = undefined
  /** Whether `bones` has been read since it last looked for guests. */
  wasAsked = false
  /** The matrices of the last draw, for a renderer that keeps the previous ones. */
  #drawn: Float32Array | undefined = undefined
  #texture: DataTexture | null = null
  #uploadedVersion = -1

  constructor(renderer: PartOwner, skin: Skin) {
    super()
    const { workspace } = renderer.character
    const side = textureSide(skin.joints.length)
    this.skin = skin
    this.renderer = renderer
    this.#block = new Block(side * side * 4)
    try {
      this.joints = jointTable(workspace, skin, this)
    } catch (error) {
      this.#block.free()
      throw error
    }
    this.address = this.#block.address
    this.inverses = remember(inversesOf, skin.inverseBinds, () =>
      skin.bones.map((_, i) => new Matrix4().fromArray(skin.inverseBinds, i * 16)),
    )
  }

  /** Stand-ins that have only names, unless the character has real bones. */
  get bones(): Bone[] {
    const { joints, bones } = this.skin
    const real = this.renderer.realBones
    this.wasAsked = true
    return real ? (this.#realBones ??= bones.map((standIn, i) => real[joints[i]] ?? standIn)) : bones
  }

  // three's constructor assigns each of these.
  set bones(_: Bone[]) {}

  get boneInverses(): Matrix4[] {
    return (this.wasAsked && deferredThree.inversesFor?.(this)) || this.inverses
  }

  set boneInverses(_: Matrix4[]) {}

  /** 16 numbers for each joint: a view of the kernel's memory, so don't keep it. */
  get boneMatrices(): Float32Array {
    // WebGPURenderer reads this on every frame, so it gives what is drawn.
    this.renderer.poseFully(true)
    return this.#drawn ?? this.#block.floats
  }

  set boneMatrices(_: Float32Array | null) {}

  /** Made when first asked for, which for a small skin WebGPURenderer never does. */
  get boneTexture(): DataTexture {
    return this.#texture ?? this.computeBoneTexture().#texture!
  }

  set boneTexture(_: DataTexture | null) {}

  /** Both renderers call this before they draw. A pose that has not changed is not uploaded. */
  update(): void {
    const { renderer } = this
    if (this.wasAsked) deferredThree.findGuests?.(this)
    renderer.poseForDrawing()
    // For motion vectors, three copies `boneMatrices` just before this call, and expects them to be the last frame's.
    if (this.previousBoneMatrices) {
      renderer.poseFully(true)
      ;(this.#drawn ??= this.#block.floats.slice()).set(this.#block.floats)
    }
    if (this.#uploadedVersion === renderer.version || !this.#texture) return
    this.#uploadedVersion = renderer.version
    this.#texture.needsUpdate = true
  }

  /** three's own would copy the matrices, and so freeze them. */
  computeBoneTexture(): this {
    const side = textureSide(this.skin.joints.length)
    this.#texture ??= new DataTexture(null, side, side, RGBAFormat, FloatType)
    this.#texture.image = new PaletteImage(this.#block, side)
    this.#texture.needsUpdate = true
    return this
  }

  init(): void {}

  clone(): ThreeSkeleton {
    return new ThreeSkeleton(this.bones, [...this.inverses])
  }

  /** `bind` without a matrix calls this. The model's own stay. */
  calculateInverses(): void {}

  pose(): void {
    this.renderer.character.pose()
  }

  dispose(): void {
    this.#texture?.dispose()
    this.previousBoneTexture?.dispose()
    this.#texture = this.previousBoneTexture = null
  }

  free(): void {
    this.dispose()
    this.#block.free()
    this.renderer.character.workspace.leave(this)
  }
}
