import { Bone, type Object3D } from 'three'
import type { Table } from '../../core/posing/workspace'
import { BONE_FLOATS } from '../../core/rig/rig'
import { jointTable } from '../meshes/palette'
import type { PartOwner } from '../meshes/part'
import { rigidSkin } from '../model/skin'
import { BoneHandle } from './bone-handle'

const local = /* @__PURE__ */ new Float64Array(BONE_FLOATS)

/** `followsBones`: whether {@link LiveBones.follow} has anything to do. */
type Owner = PartOwner & { followsBones: boolean }

/** The scene nodes that somebody has asked for, kept in step with the pose. */
export class LiveBones {
  /** What the kernel writes for the handles. */
  readonly palettes: { joints: Table; address: number }[] = []
  readonly #renderer: Owner
  /** Directly under the character, each with its bone's model-space matrix. */
  readonly handles: { bone: number; object: BoneHandle; shown: boolean; isHidden?: boolean }[] = []
  /** A full hierarchy with local transforms, by bone, if it was asked for. */
  #tree: Bone[] = []

  constructor(renderer: Owner) {
    this.#renderer = renderer
  }

  /** The bones whose model-space matrices it needs. */
  get followed(): number[] {
    return this.handles.map(({ bone }) => bone)
  }

  handle(bone: number): Object3D {
    const known = this.handles.find((each) => each.bone === bone)
    if (known) return known.object
    const { workspace } = this.#renderer.character
    const joints = jointTable(workspace, rigidSkin(bone), this, `handle ${bone}`)
    const object = BoneHandle.make(() => (this.#renderer.followsBones = true))
    object.address = workspace.share(object, (claim) => claim(16), this)
    object.name = workspace.rig.names[bone]
    this.handles.push({ bone, object, shown: true })
    this.palettes.push({ joints, address: object.address })
    this.#show([object])
    return object
  }

  /** Hides and shows the handles as their nodes change, and otherwise leaves `visible` to the program. */
  hideWith(visibility: { shows(bone: number): boolean }): void {
    for (let i = 0; i < this.handles.length; i++) {
      const handle = this.handles[i]
      if (handle.shown === visibility.shows(handle.bone)) continue
      if (handle.shown) handle.isHidden = !handle.object.visible
      handle.shown = !handle.shown
      handle.object.visible = handle.shown && !handle.isHidden
    }
  }

  boneOf(object: Object3D): number | undefined {
    const handles = this.handles
    for (let i = 0; i < handles.length; i++) if (handles[i].object === object) return handles[i].bone
    const bone = this.#tree.indexOf(object as Bone)
    return bone < 0 ? undefined : bone
  }

  tree(): readonly Bone[] {
    if (this.#tree.length > 0) return this.#tree
    const { character } = this.#renderer
    const { names, parents, order } = character.rig
    const tree = (this.#tree = names.map((name) => Object.assign(new Bone(), { name })))
    for (const bone of order) tree[parents[bone]]?.add(tree[bone])
    this.#renderer.realBones = tree
    this.#renderer.followsBones = true
    this.#show(tree.filter((bone) => !bone.parent))
    return tree
  }

  /** Copies from the workspace, which holds the character's pose. */
  follow(): void {
    const { workspace } = this.#renderer.character
    const handles = this.handles
    for (let i = 0; i < handles.length; i++) if (!handles[i].object.onAsked) handles[i].object.follow()
    for (let bone = 0; bone < this.#tree.length; bone++) {
      workspace.readLocal(bone, local)
      this.#tree[bone].position.fromArray(local)
      this.#tree[bone].quaternion.fromArray(local, 3)
      this.#tree[bone].scale.fromArray(local, 7)
    }
  }

  dispose(): void {
    for (const { object } of this.handles) {
      object.follow()
      Object.assign(object, { address: 0, onAsked: undefined })
    }
    this.palettes.length = 0
    this.#renderer.character.workspace.leave(this)
    const roots = this.#tree.filter((bone) => bone.parent === this.#renderer.object)
    this.#renderer.object.remove(...roots, ...this.handles.map(({ object }) => object))
  }

  #show(objects: Object3D[]): void {
    this.#renderer.object.add(...objects)
    this.#renderer.restructure()
    this.#renderer.poseForWorldMatrices()
  }
}
