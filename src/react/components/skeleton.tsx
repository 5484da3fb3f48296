import type { ThreeElements } from '@react-three/fiber'
import { useImperativeHandle, useLayoutEffect, useMemo, useState, type ReactElement, type Ref } from 'react'
import type { Rig } from '../../core/rig/rig'
import { Character, type CharacterOptions } from '../../three/character/character'
import { CharacterObject } from '../../three/character/character-object'
import type { Model } from '../../three/model/model'
import { sharedModel, type ModelSource } from '../../three/model/to-model'
import type { CanvasStage } from '../binding/canvas-stage'
import { Host } from '../binding/host'
import { PerformerRoot } from '../binding/performer-root'
import { useCanvasStage } from '../binding/scope'
import { useSkinnedChildren } from '../binding/use-skinned-children'
import { store } from '../store'

/** The props of {@link Skeleton}: a group's, and these. */
export interface SkeletonProps<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
>
  extends Omit<ThreeElements['group'], 'ref' | 'args'>, CharacterOptions {
  /** What `useModel`, or drei's `useGLTF` or `useFBX`, returned. It is never changed. */
  model?: Model<ClipName, BoneName, PartName> | ModelSource
  /** In place of a model: bones for `<skinnedMesh>` children, whose skin indices count the rig's bones. */
  rig?: Rig
  /** Keeps real three.js bones under it up to date, for helpers and physics. Default false. */
  threeBones?: boolean
  /** Receives the character. */
  ref?: Ref<Character<ClipName, BoneName, PartName>>
}

function spawn(
  model: Model,
  stage: CanvasStage,
  options: CharacterOptions,
  root: CharacterObject,
): [Character, () => void] {
  // The character of the previous model is held until its passive effect ends, which may be a frame away.
  root.renderer?.character.release()
  const character = new Character(model, stage, options, root)
  store.setState(({ characters }) => ({ characters: [...characters, character] }))
  const free = (): void => {
    if (!character.disposed) character.release()
    store.setState(({ characters }) => ({ characters: characters.filter((each) => each !== character) }))
  }
  return [character, free]
}

/**
 * One animated character. Its children say what it plays; `castShadow` and `receiveShadow` reach its meshes.
 *
 * @example
 * <Skeleton model={useModel('/hero.glb')} position={[0, 0, 2]}>
 *   <AnimationTrack clip="Walk" />
 * </Skeleton>
 */
export function Skeleton<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
>(props: SkeletonProps<ClipName, BoneName, PartName>): ReactElement {
  const { model: source, rig, skinning, fullRateDistance = Infinity, threeBones, ref, ...groupProps } = props
  const stage = useCanvasStage('Skeleton')
  const model = sharedModel((source ?? rig) as ModelSource)
  const [root] = useState(() => new CharacterObject())
  const host = useMemo(
    () => new Host(stage, () => spawn(model, stage, { skinning }, root)),
    [stage, model, skinning, root],
  )

  useImperativeHandle(ref, () => host.current as Character<ClipName, BoneName, PartName>, [host])
  useLayoutEffect(
    () => host.use((character) => void (threeBones && character.threeBones())),
    [host, threeBones],
  )
  useLayoutEffect(
    () => host.use((character) => void (character.fullRateDistance = fullRateDistance)),
    [host, fullRateDistance],
  )
  useSkinnedChildren(host, root)
  return <PerformerRoot object={root} host={host} {...groupProps} />
}
