import type { Object3D } from 'three'
import type { Route, Slot } from '../../core/blending/slot'
import type { Channel } from '../../core/clip'
import type { Curve } from '../../core/curves/curve'
import type { Pose } from '../../core/pose'
import type { Skeleton } from '../../core/skeleton'
import type { TrackSettings } from '../../core/track'
import { unknownName } from '../../core/unknown-name'
import type { Part, PartOwner } from '../meshes/part'
import type { Model } from '../model/model'
import { matchMorphs } from '../model/morph-names'
import { listAnimatable, morphRoutes, propertyRoutes, wholeRoute } from '../properties/property-routes'
import type { PoseOffsets } from './pose-offsets'
import type { Visibility } from './visibility'

/** What channels are routed into. */
interface Character extends Skeleton<never> {
  readonly model: Model
  readonly object: Object3D
  readonly renderer: PartOwner
  readonly visibility: Visibility
  readonly poseOffsets: PoseOffsets
}

/** A node's own object; or else, as for a glTF mesh of several primitives, those just below it. */
function partsAt({ renderer, rig }: Character, node: number): readonly Part[] {
  if (node < 0) return renderer.parts
  const own = renderer.parts.filter((part) => part.node === node)
  return own.length > 0 ? own : renderer.parts.filter((part) => rig.parents[part.node] === node)
}

/** The parts of a channel's target: all for the whole, and none for a node that the rig lacks. */
function partsOf(character: Character, target: Channel['target']): readonly Part[] {
  if (target === undefined) return partsAt(character, -1)
  const node = character.rig.find(target)
  return node < 0 ? [] : partsAt(character, node)
}

export const isTransform = (property: string): boolean =>
  /^(position|rotation|quaternion|scale)\b/.test(property)

/** The whole's transform is its root object's. A node's is a bone's, which no object has. */
function objectsWith(character: Character, node: number, property: string): Object3D[] {
  if (!isTransform(property)) return partsAt(character, node).map((part) => part.object)
  return node < 0 ? [character.object] : []
}

function namedMorphRoutes(character: Character, name: string, curve: Curve, gain: number): Route[] {
  const hasIt = ({ object }: Part): boolean =>
    Object.hasOwn(Reflect.get(object, 'morphTargetDictionary') ?? {}, name)
  return character.renderer.parts
    .filter(hasIt)
    .flatMap(({ object }) => morphRoutes(object, name, curve, 'add', gain))
}

/** Routes that take a value from its own numbers to `posed` as the influence goes from 0 to 1. */
function differenceRoutes(slot: Slot, posed: Float64Array, curve: Curve): Route[] {
  if (slot.value.kind !== 'numbers') return []
  return Array.from(slot.ownNumbers(), (own, offset) => ({
    slot,
    curve,
    rule: 'add',
    offset,
    gain: posed[offset] - own,
  }))
}

function poseRoutes(character: Character, pose: Pose, curve: Curve, settings: TrackSettings): Route[] {
  const { morphs = {}, bones, clip, time = 0 } = pose
  const { model, rig } = character
  const frame = clip === undefined ? undefined : character.toClip(clip, settings)
  const atNode = (node: string | number | undefined, morph: string | number, weight: number): Route[] =>
    partsAt(character, node === undefined ? -1 : rig.find(node)).flatMap(({ object }) =>
      morphRoutes(object, morph, curve, 'add', weight),
    )

  const routes = Array.isArray(morphs)
    ? morphs.flatMap(({ node, morph, weight }) => atNode(rig.indexOf(node), morph, weight))
    : Object.entries(morphs).flatMap(([name, weight]) => {
        const found = namedMorphRoutes(character, name, curve, weight)
        if (found.length === 0) throw unknownName('pose', name, `"${model.name}"`, model.poseNames)
        return found
      })
  const channels = frame?.channels.flatMap((each) =>
    matchMorphs(each, partsOf(character, each.target)[0]?.object),
  )
  for (const { target, property, sequence } of channels ?? []) {
    const [kind, ...name] = property.split('.')
    if (kind !== 'morph' && kind !== 'morphWeights' && kind !== 'material') continue
    const weights = new Float64Array(sequence.size)
    sequence.read({ clipTime: time, position: time }, weights)
    if (kind === 'material') {
      const found = partsOf(character, target).flatMap(({ object }) =>
        propertyRoutes(object, property, sequence),
      )
      routes.push(...found.flatMap(({ slot }) => differenceRoutes(slot, weights, curve)))
    } else weights.forEach((weight, i) => routes.push(...atNode(target, name.join('.') || i, weight)))
  }
  if (frame || bones)
    routes.push({ slot: character.poseOffsets.slot(pose, frame), curve, rule: 'add', offset: 0, gain: 1 })
  return routes
}

/** Where a character's channel goes, when it is not a bone's. With `typed`, finding nowhere throws. */
export function routeChannel(
  character: Character,
  node: number,
  channel: Channel,
  settings: TrackSettings,
  typed: boolean,
): Route[] {
  const { property, sequence } = channel
  const { model, rig } = character
  if (property === 'visible' || property === 'alpha')
    return [wholeRoute(character.visibility.slot(node, property), sequence, property)]

  if (property.startsWith('pose.')) {
    const name = property.slice('pose.'.length)
    const pose = [settings.poses ?? {}, model.poses].find((poses) => Object.hasOwn(poses, name))?.[name]
    const routes = pose
      ? poseRoutes(character, pose, sequence, settings)
      : namedMorphRoutes(character, name, sequence, 1)
    if (pose || routes.length > 0 || !typed) return routes
    throw unknownName('pose', name, `"${model.name}"`, [
      ...Object.keys(settings.poses ?? {}),
      ...model.poseNames,
    ])
  }

  const objects = objectsWith(character, node, property)
  const routes = objects.flatMap((object) =>
    matchMorphs(channel, object).flatMap((each) => propertyRoutes(object, each.property, each.sequence)),
  )
  if (routes.length > 0 || !typed) return routes
  const offered = objects.flatMap(listAnimatable).filter((name) => name !== 'rotation')
  throw unknownName('property', property, `"${rig.names[node] ?? model.name}"`, [
    'position',
    'quaternion',
    'scale',
    'alpha',
    ...offered,
  ])
}
