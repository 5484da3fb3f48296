import { warn } from '../../core/logger'
import type { Model } from '../model/model'
import type { SkinnedRenderer } from './skinned-renderer'

/** The models whose springs the program has asked for. */
const known = /* @__PURE__ */ new WeakSet<object>()

export const noteSprings = (model: object): void => void known.add(model)

/** Springs run only when they are asked for. This says so when an avatar that has some is first drawn without. */
export function warnOfRigidSprings({ parts }: SkinnedRenderer, model: Model): void {
  const { springs, name } = model
  if (known.has(model) || !springs || !('joints' in springs) || springs.joints.length === 0) return
  for (const { object } of parts) {
    const { onAfterRender } = object
    object.onAfterRender = function once(...args) {
      if (object.onAfterRender === once) object.onAfterRender = onAfterRender
      onAfterRender.apply(object, args)
      const way =
        'Add <SpringBones /> or new SpringBones(character), with a weight of 0 if they are to stay so'
      if (!known.has(model)) warn(`"${name}" has spring bones, which are drawn rigid. ${way}.`)
    }
  }
}
