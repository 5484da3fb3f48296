import { BONE_PROPERTIES, type Clip } from '../../core/clip'
import { findNode } from '../../core/rig/find-node'
import type { Character } from '../../three/character/character'
import { Visibility } from '../../three/character/visibility'
import type { Model } from '../../three/model/model'

/** A channel that is not a bone's. `node` is -1 for the character as a whole. */
export interface ValueChannel {
  node: number
  property: string
}

/** It multiplies materials' opacity by their nodes' alpha, which has to be undone to read the one without the other. */
export const visibilityOf = ({ modifiers }: Character): Visibility | undefined =>
  modifiers.find((step) => step instanceof Visibility)

/** These come out in bones and morph weights. */
const isPosed = (property: string): boolean =>
  /^(gaze|morph|morphWeights|morphTargetInfluences|snapshot|pose)(\.|$)/.test(property)

/** What a clip moves besides bones and morph targets, by itself or through the model's poses. */
export function listValueChannels(clip: Clip, model: Model): ValueChannel[] {
  const frames = clip.channels.flatMap(({ property }) => {
    const frame = property.startsWith('pose.') && model.poses[property.slice('pose.'.length)]?.clip
    return typeof frame === 'string' ? model.clip(frame) : frame || []
  })
  return [clip, ...frames].flatMap(({ channels, rig }) =>
    channels.flatMap(({ target, property }) => {
      const node = target === undefined ? -1 : findNode(target, rig, model.rig)
      const isOther = target !== undefined && (node < 0 || BONE_PROPERTIES.includes(property))
      return isOther || isPosed(property) ? [] : { node, property }
    }),
  )
}
