import { Group, type AnimationClip, type Object3D } from 'three'
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js'
import { SinewError } from '../../core/errors'
import { completeCore } from '../../core/complete'
import { Rig } from '../../core/rig/rig'
import { deferredThree, whenComplete } from '../deferred'
import { warnOfDisplaced } from './displaced'
import { Model } from './model'
import { adoptVrms } from './vrm/adopt-vrm'

/** A model, what three's loaders and drei's hooks return, or a bare rig. */
export type ModelSource = Model | Rig | Object3D | { scene: Object3D; animations?: readonly AnimationClip[] }

const models = /* @__PURE__ */ new WeakMap<object, { animations: readonly AnimationClip[]; model: Model }>()

/**
 * Makes a model of three.js objects, and leaves them untouched. Their transforms as they stand now are its
 * rest pose.
 */
export function toModel<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
>(source: Model<ClipName, BoneName, PartName> | ModelSource): Model<ClipName, BoneName, PartName> {
  completeCore()
  adoptVrms()
  const model = makeModel(source)
  // A component leaves this for later, but here the warnings may be read at once.
  warnOfDisplaced(model)
  return model as Model<ClipName, BoneName, PartName>
}

function makeModel(source: ModelSource): Model {
  if (source instanceof Model) return source
  if (source instanceof Rig) return new Model({ name: source.name, scene: new Group(), rig: source })
  const scene =
    source && 'scene' in Object(source) ? (source as { scene: Object3D }).scene : (source as Object3D)
  if (!scene?.isObject3D) {
    const fix = 'Give what useModel, parseModel or useGLTF returned, or { scene, animations }'
    throw new SinewError(
      'invalid-value',
      `The model is ${typeof source === 'string' ? `"${source}"` : String(source)}. ${fix}.`,
    )
  }
  if (!/VRM/.test(`${(source as Partial<GLTF>).parser?.json.extensionsUsed}`))
    return new Model({ scene, animations: source.animations })
  // Only a component gets here first, and the canvas is fetching the rest.
  if (!deferredThree.adoptVrm) throw new Promise<void>(whenComplete)
  return deferredThree.adoptVrm(source) as Model
}

/** {@link toModel}, once for each scene and list of clips, however often the object around them is made anew. */
export function sharedModel(source: ModelSource): Model {
  if (source instanceof Model || typeof source !== 'object' || !source) return makeModel(source)
  const key = 'scene' in source ? source.scene : source
  const animations = ('animations' in source && source.animations) || []
  const known = models.get(key)
  const same =
    known?.animations.length === animations.length &&
    animations.every((clip, i) => clip === known.animations[i])
  if (same) return known.model
  const model = makeModel(source)
  models.set(key, { animations: [...animations], model })
  return model
}
