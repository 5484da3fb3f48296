import { useLayoutEffect, useMemo, type ReactElement } from 'react'
import type { HumanBone } from '../../core/humanoid/human-bones'
import type { Animator } from '../../core/animator'
import type { Marker } from '../../core/clip'
import type { Curve } from '../../core/curves/curve'
import { deferred } from '../../core/deferred'
import type { Track, TrackOptions, TrackSettings } from '../../core/track'
import type { ClipSource } from '../../three/character/character'
import { CharacterObject } from '../../three/character/character-object'
import { ObjectAnimator } from '../../three/properties/object-animator'
import type { CanvasStage } from '../binding/canvas-stage'
import { Host } from '../binding/host'
import { missingParent, useCanvasStage, useClock, useScope } from '../binding/scope'
import { useContent } from '../binding/use-content'
import { useController } from '../binding/use-controller'
import type { KeyedProperty } from '../tracks/property-types'
import { toSequence, type InlineKeys } from '../tracks/to-sequence'
import { useTarget, type ObjectTarget } from '../tracks/use-target'
import { withMarkers } from '../tracks/with-markers'

/** The props of {@link AnimationTrack}: a clip, or a property with its keys or a shared sequence. */
export type AnimationTrackProps<ClipName extends string = string, BoneName extends string = string> = {
  /** A bone or node of the enclosing character by name, an object, or a ref to one. Default: the JSX parent. */
  target?: NoInfer<BoneName> | HumanBone | ObjectTarget
  /** Named moments and windows in clip time, for the controller's `onEvent`. They replace the clip's own. */
  markers?: readonly Marker[]
} & (
  | ({
      /** One of the model's clips by name or index, or a clip from anywhere else. */
      clip: ClipSource<NoInfer<ClipName>>
    } & Pick<TrackSettings, 'retarget'>)
  | (KeyedProperty & InlineKeys)
  | {
      property: KeyedProperty['property']
      /** In place of `times` and `values`: a `Sequence`, which many tracks can share. */
      sequence: Curve
    }
)

type Source = Omit<AnimationTrackProps, 'target' | 'markers'>

/** What the props say to play, in the core's terms. */
function toTrackOptions(source: Source, node: string | undefined): TrackOptions<ClipSource> {
  const props = source as AnimationTrackProps
  if (!('property' in props)) return { clip: props.clip, retarget: props.retarget }
  const onBone = node !== undefined
  const sequence =
    'sequence' in props ? props.sequence : toSequence(props.property, props.values, props, onBone)
  return {
    property: onBone && props.property === 'rotation' ? 'quaternion' : props.property,
    sequence,
    target: node,
  }
}

function objectHost(object: object, stage: CanvasStage): Host<ObjectAnimator> {
  return new Host(stage, () => {
    const animator = new ObjectAnimator(object, stage)
    return [animator, () => animator.dispose()]
  })
}

/**
 * Says what plays: a clip on the enclosing character, or keys on a property of the JSX parent. With no
 * `<Controller>` above it, it loops at weight 1.
 *
 * @example
 * <AnimationTrack clip="Walk" />
 * <AnimationTrack property="color" times={[0, 0.5]} values={['red', 'lime']} duration={1} />
 */
export function AnimationTrack<ClipName extends string = string, BoneName extends string = string>({
  target,
  markers: listed,
  ...rest
}: AnimationTrackProps<ClipName, BoneName>): ReactElement | null {
  const stage = useCanvasStage('AnimationTrack')
  const clock = useClock('AnimationTrack')
  const ownController = useController({})
  const { performer, controller = ownController, layer, poses } = useScope()
  const [node, object] = typeof target === 'string' ? [target] : [undefined, target]
  const source = useContent(rest)
  const markers = useContent(listed)
  const options = useMemo(() => toTrackOptions(source, node), [source, node])
  const { find, version, retry, probe } = useTarget(object)

  const named =
    node !== undefined ||
    ('clip' in options ? typeof options.clip !== 'object' : options.property.startsWith('pose.'))
  if (named && !performer) throw missingParent('AnimationTrack', '<Skeleton> or <Crowd>')
  const onPerformer = named || ('clip' in options && performer !== undefined && !object)

  useLayoutEffect(() => {
    const found = onPerformer ? undefined : find()
    // Directly inside a <Skeleton>, a property is the character's, so `alpha` and `material.color` reach its parts.
    const host =
      onPerformer || (!object && found instanceof CharacterObject)
        ? performer
        : found && objectHost(found, stage)
    return host?.use((animator) => {
      controller.adopt(clock)
      // It may be a part of a humanoid, whose names are on their way, or a mesh of an outfit that is written later.
      if (node && (deferred.arrival ?? !version) && performer!.current!.rig.findBone(node) < 0)
        return void (deferred.arrival?.then(retry) ?? retry())
      const add = (what: TrackOptions<ClipSource>): Track =>
        (animator as Animator<ClipSource>).addTrack({ ...what, controller, layer, poses })
      let track = add(options)
      if (markers) {
        // Adding it is what finds, checks and retargets the clip.
        track.remove()
        track = add({ retarget: options.retarget, clip: withMarkers(track.clip, markers) })
      }
      return () => track.remove()
    })
  }, [
    stage,
    performer,
    onPerformer,
    object,
    node,
    find,
    version,
    retry,
    options,
    markers,
    clock,
    controller,
    layer,
    poses,
  ])
  return onPerformer || object ? null : probe
}
