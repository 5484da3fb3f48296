import { Director } from '../core/director'
import { Character, type CharacterOptions } from './character/character'
import { Crowd, type CrowdOptions } from './crowd/crowd'
import type { Model } from './model/model'
import { sharedModel, type ModelSource } from './model/to-model'
import { adoptVrms } from './model/vrm/adopt-vrm'
import { ObjectAnimator } from './properties/object-animator'

/**
 * Characters, crowds and animated objects on one clock.
 *
 * @example
 * const stage = new Stage()
 * const fox = stage.spawn(model)
 * scene.add(fox.object)
 * fox.play('Walk')
 * renderer.setAnimationLoop((ms) => {
 *   stage.animate(ms / 1000)
 *   renderer.render(scene, camera)
 * })
 */
export class Stage extends Director {
  readonly #objects = new WeakMap<object, ObjectAnimator>()

  constructor() {
    super()
    adoptVrms()
  }

  /** Makes a character of a model. Add its `object` to your scene. */
  spawn<ClipName extends string = string, BoneName extends string = string, PartName extends string = string>(
    model: Model<ClipName, BoneName, PartName> | ModelSource,
    options?: CharacterOptions,
  ): Character<ClipName, BoneName, PartName> {
    return new Character(sharedModel(model) as Model<ClipName, BoneName, PartName>, this, options)
  }

  /** Makes `count` copies of a model that are drawn together. Add its `object` to your scene. */
  spawnCrowd<
    ClipName extends string = string,
    BoneName extends string = string,
    PartName extends string = string,
  >(
    model: Model<ClipName, BoneName, PartName> | ModelSource,
    count: number,
    options?: CrowdOptions<NoInfer<PartName>>,
  ): Crowd<ClipName, BoneName, PartName> {
    return new Crowd(sharedModel(model) as Model<ClipName, BoneName, PartName>, this, count, options)
  }

  /** What holds the tracks of a light, a camera, a material or any other object. */
  animatorOf(object: object): ObjectAnimator {
    if (this.#objects.get(object)?.disposed !== false)
      this.#objects.set(object, new ObjectAnimator(object, this))
    return this.#objects.get(object)!
  }
}
