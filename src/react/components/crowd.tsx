import type { ThreeElements } from '@react-three/fiber'
import { useImperativeHandle, useMemo, useRef, useState, type ReactElement, type Ref } from 'react'
import { completeThree } from '../../three/complete'
import { Crowd as CoreCrowd, type CrowdOptions } from '../../three/crowd/crowd'
import { CrowdObject } from '../../three/crowd/crowd-object'
import type { Model } from '../../three/model/model'
import { sharedModel, type ModelSource } from '../../three/model/to-model'
import { Host } from '../binding/host'
import { PerformerRoot } from '../binding/performer-root'
import { useCanvasStage, useClock } from '../binding/scope'
import { useChanges } from '../binding/use-changes'
import { useContent } from '../binding/use-content'

// A crowd is too many for the twin, even at first.
completeThree()

/** The props of {@link Crowd}: a group's, and these. */
export interface CrowdProps<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
>
  extends Omit<ThreeElements['group'], 'ref' | 'args' | 'count'>, CrowdOptions<PartName> {
  /** What `useModel`, or drei's `useGLTF` or `useFBX`, returned. It is never changed. */
  model: Model<ClipName, BoneName, PartName> | ModelSource
  /** How many instances there are. Those that stay keep their state when it changes. */
  count: number
  /** Receives the crowd. */
  ref?: Ref<CoreCrowd<ClipName, BoneName, PartName>>
}

/** What a `<Crowd>`'s ref holds. */
export type Crowd<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
> = CoreCrowd<ClipName, BoneName, PartName>

/** The crowd that draws under each root. */
const crowds = /* @__PURE__ */ new WeakMap<CrowdObject, CoreCrowd>()

/**
 * Many copies of a model in one draw call for each mesh. It takes the children of a `<Skeleton>`, whose numbers
 * may also be Float32Arrays with one for each instance. Pointer events give the instance as `instanceId`.
 *
 * @example
 * <Crowd model={model} count={2000} matrices={matrices}>
 *   <Controller offset={phases}><AnimationTrack clip="Walk" /></Controller>
 * </Crowd>
 */
export function Crowd<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
>(props: CrowdProps<ClipName, BoneName, PartName>): ReactElement {
  const {
    model: source,
    count,
    mode,
    matrices = null,
    colors = null,
    emissives = null,
    parts = null,
    levels = null,
    capacity,
    fullRateDistance = Infinity,
    ref,
    ...groupProps
  } = props
  const stage = useCanvasStage('Crowd')
  const clock = useClock('Crowd')
  const model = sharedModel(source as ModelSource)
  const [root] = useState(() => new CrowdObject())
  const settings = {
    count,
    matrices,
    colors,
    emissives,
    parts: useContent(parts),
    levels,
    capacity,
    fullRateDistance,
  }
  const latest = useRef(settings)
  const host = useMemo(
    () =>
      // eslint-disable-next-line react-hooks/refs -- a host makes its value in an effect
      new Host(stage, () => {
        // The crowd of the previous model is held until its passive effect ends, which may be a frame away.
        crowds.get(root)?.release()
        const crowd = new CoreCrowd(model, stage, latest.current.count, { ...latest.current, mode }, root)
        crowd.fades.clock = clock
        crowds.set(root, crowd)
        return [crowd.skeleton, () => crowd.release()]
      }),
    [stage, clock, model, mode, root],
  )

  useChanges(settings, (changes) => {
    latest.current = settings
    crowds.get(root)!.set(changes)
  })
  useImperativeHandle(ref, () => host.current!.crowd as CoreCrowd<ClipName, BoneName, PartName>, [host])
  return <PerformerRoot object={root} host={host} {...groupProps} />
}
