import { Matrix4, type AnimationClip, type Mesh, type Object3D, type SkinnedMesh } from 'three'
import type { Clip } from '../../core/clip'
import { warn } from '../../core/logger'
import type { Pose } from '../../core/pose'
import type { PoseStep } from '../../core/modifiers/modifier'
import type { Rig } from '../../core/rig/rig'
import type { SpringData } from '../../core/springs/spring-set'
import { unknownName } from '../../core/unknown-name'
import { deferredThree, whenComplete } from '../deferred'
import type { PartOwner } from '../meshes/part'
import { markShared } from '../properties/private-copies'
import { fromAnimationClip, trackTargets } from './from-animation-clip'
import { noteMorphNames } from './morph-names'
import { isShown, listNodes, readScene, type PartSource } from './read-scene'
import type { VrmMeta } from './vrm/vrm-meta'

/** @internal A node's bone. */
export type IndexOf = (node: Object3D) => number

/** The fault of a mesh whose bones stand somewhere outside its scene, if this is one. */
function strayBones({ object, skin }: PartSource, name: string): string[] {
  const bone = (skin && (object as SkinnedMesh).skeleton.bones)?.find(
    (each, joint) => skin!.joints[joint] < 0 && each && !each.matrixWorld.equals(new Matrix4()),
  )
  const cause = `Bone "${bone?.name}" has been taken out of "${name}", as <primitive> in gltfjsx's code does`
  return bone ? [`${cause}. Mount a clone there, or load this one with useModel.`] : []
}

/** @internal What loaders make a model from. */
export interface ModelOptions {
  name?: string
  scene: Object3D
  /** The rig's bone order. It holds every node, the scene too. Default: depth first. */
  nodes?: readonly Object3D[]
  /** Stands in for the rig that the scene would give, for a model with no parts. */
  rig?: Rig
  animations?: readonly AnimationClip[]
  /** The final list of clips. Default: `converted`, which is `animations`. */
  clips?: (rig: Rig, converted: Clip[], indexOf: IndexOf) => Clip[]
  poses?: Record<string, Pose> | ((indexOf: IndexOf) => Record<string, Pose>)
  humanoid?: Record<string, Object3D>
  springs?: (indexOf: IndexOf) => SpringData
  meta?: VrmMeta
  warnings?: readonly string[]
  activeCamera?: Object3D
  /** Rules of the file's own, such as billboards, made anew for each character. */
  constraints?: (renderer: PartOwner) => PoseStep[]
}

/**
 * Meshes, a rig, clips and poses, whatever file they came from. Immutable: any number of characters share it.
 * The type arguments name its clips, bones and parts, so that a misspelt one fails to compile.
 */
export class Model<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
> {
  /** The file's name. */
  readonly name: string
  /** The three.js objects that it was read from. Characters share their geometry and materials. */
  readonly scene: Object3D
  /** A bone for each of the scene's nodes. */
  readonly rig: Rig
  /** In file order. */
  readonly clips: readonly Clip<ClipName>[]
  /** The names of its joints. */
  readonly boneNames: readonly BoneName[]
  /** The names of those of its meshes, lights and cameras that have one. */
  readonly partNames: readonly PartName[]
  /** The poses that the file defines, such as VRM expressions. */
  readonly poses: Readonly<Record<string, Pose>>
  /** Every name that `<PoseBlend>` takes: its poses and its morph targets. */
  readonly poseNames: readonly string[]
  /** A VRM's name, authors and licence. Other files have none. */
  declare readonly meta: VrmMeta | undefined
  /** What was left out or replaced while loading. */
  readonly warnings: readonly string[]
  /** @internal One for each bone of the rig; empty for a model made from a rig. */
  readonly nodes: readonly Object3D[]
  /** @internal */
  readonly parts: readonly PartSource[]
  /** @internal Whether any node is hidden or see-through at rest. */
  readonly hasFadedNodes: boolean
  /** @internal Why it can be worn, but not spawned. */
  readonly fault: string | undefined
  /** @internal */
  readonly activeCamera: Object3D | undefined
  /** @internal */
  readonly constraints: ModelOptions['constraints']
  /** @internal The file's spring chains and colliders. */
  readonly springs: SpringData | undefined

  /** @internal */
  constructor(options: ModelOptions) {
    const { scene, name = scene.name || 'model', animations = [], poses = {}, warnings = [] } = options
    const nodes = options.rig ? [] : (options.nodes ?? listNodes(name, scene))
    const indices = new Map<Object3D | null, number>(nodes.map((node, i) => [node, i]))
    const indexOf = (node: Object3D | null): number => indices.get(node) ?? -1
    const humanoid =
      options.humanoid &&
      Object.fromEntries(Object.entries(options.humanoid).map(([role, node]) => [role, indexOf(node)]))
    const { rig, parts } = options.rig
      ? { rig: options.rig, parts: [] }
      : readScene(name, nodes, indexOf, humanoid)

    const find = trackTargets(scene, nodes, rig)
    const converted = animations.map((clip, i) =>
      fromAnimationClip(clip, clip.name || `animation_${i}`, { rig, find }),
    )

    this.name = name
    this.scene = scene
    this.rig = rig
    this.nodes = nodes
    this.parts = parts
    this.clips = (options.clips?.(rig, converted, indexOf) ?? converted) as Clip<ClipName>[]
    this.boneNames = rig.names.filter((_, bone) => rig.joints[bone]) as BoneName[]
    this.partNames = parts.map(({ object }) => object.name as PartName).filter(Boolean)
    this.poses = typeof poses === 'function' ? poses(indexOf) : poses
    const morphs = parts.flatMap(({ object }) => Object.keys((object as Mesh).morphTargetDictionary ?? {}))
    this.poseNames = [...new Set([...Object.keys(this.poses), ...morphs])]
    this.hasFadedNodes = nodes.some((node) => !isShown(node) || node.userData.alpha < 1)
    this.warnings = [...warnings]
    this.meta = options.meta
    this.activeCamera = options.activeCamera
    this.constraints = options.constraints
    this.springs = options.springs?.(indexOf)
    this.fault = parts.flatMap((part) => strayBones(part, name))[0]
    noteMorphNames(this.clips, nodes)
    for (const { object } of parts) markShared(object)
    for (const warning of this.warnings) warn(warning)
    whenComplete(() => deferredThree.warnOfDisplaced!(this))
  }

  /** A clip by name or index. Throws `unknown-clip` with the near matches. */
  clip(name: ClipName | number): Clip<ClipName> {
    const clip = typeof name === 'number' ? this.clips[name] : this.clips.find((each) => each.name === name)
    if (clip) return clip
    throw unknownName(
      'clip',
      name,
      `"${this.name}"`,
      this.clips.map((each) => each.name),
    )
  }
}
