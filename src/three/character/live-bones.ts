import { Bone, Object3D } from 'three'
import { BONE_FLOATS } from '../../core/rig/rig'
import { heap } from '../../kernel/heap'
import { followPose } from '../meshes/make-object'
import type { Display } from './display'
import type { Visibility } from './visibility'

const local = /* @__PURE__ */ new Float64Array(BONE_FLOATS)

/** The scene nodes that somebody has asked for, kept in step with the pose. */
export class LiveBones {
  readonly #display: Display
  /** Directly under the character, each with its bone's model-space matrix. */
  readonly #handles: { bone: number; object: Object3D; shown: boolean }[] = []
  /** A full hierarchy with local transforms, by bone, if it was asked for. */
  #tree: Bone[] = []

  constructor(display: Display) {
    this.#display = display
  }

  handle(bone: number): Object3D {
    const known = this.#handles.find((each) => each.bone === bone)
    if (known) return known.object
    const object = followPose(new Object3D())
    object.name = this.#display.character.rig.names[bone]
    this.#handles.push({ bone, object, shown: true })
    this.#show([object])
    return object
  }

  /** Hides and shows the handles as their nodes change, and otherwise leaves `visible` to the program. */
  hideWith(visibility: Visibility): void {
    for (let i = 0; i < this.#handles.length; i++) {
      const handle = this.#handles[i]
      if (handle.shown !== visibility.shows(handle.bone)) handle.object.visible = handle.shown = !handle.shown
    }
  }

  boneOf(object: Object3D): number | undefined {
    const handles = this.#handles
    for (let i = 0; i < handles.length; i++) if (handles[i].object === object) return handles[i].bone
    const bone = this.#tree.indexOf(object as Bone)
    return bone < 0 ? undefined : bone
  }

  tree(): readonly Bone[] {
    if (this.#tree.length > 0) return this.#tree
    const { character, palettes } = this.#display
    const { names, parents, order } = character.rig
    const tree = (this.#tree = names.map((name) => Object.assign(new Bone(), { name })))
    for (const bone of order) tree[parents[bone]]?.add(tree[bone])
    for (const palette of palettes)
      palette.bones = palette.bones.map((standIn, i) => tree[palette.skin.joints[i]] ?? standIn)
    this.#show(tree.filter((bone) => !bone.parent))
    return tree
  }

  /** Copies from the workspace, which holds the character's complete pose. */
  follow(): void {
    const { workspace } = this.#display.character
    for (let i = 0; i < this.#handles.length; i++) {
      const { bone, object } = this.#handles[i]
      object.matrix.fromArray(heap.f32, workspace.modelOf(bone))
      object.matrix.decompose(object.position, object.quaternion, object.scale)
    }
    for (let bone = 0; bone < this.#tree.length; bone++) {
      workspace.readLocal(bone, local)
      this.#tree[bone].position.fromArray(local)
      this.#tree[bone].quaternion.fromArray(local, 3)
      this.#tree[bone].scale.fromArray(local, 7)
    }
  }

  dispose(): void {
    const roots = this.#tree.filter((bone) => bone.parent === this.#display.object)
    this.#display.object.remove(...roots, ...this.#handles.map(({ object }) => object))
  }

  #show(objects: Object3D[]): void {
    this.#display.object.add(...objects)
    this.#display.stale = true
    this.#display.poseForWorldMatrices()
  }
}
