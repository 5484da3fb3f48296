import { useCallback, type ReactElement } from 'react'
import { boneName } from '../bone-rows'
import { useWatched } from '../frames'
import { SkeletonOverlay } from '../overlays/skeleton-overlay'
import { useOverlay } from '../overlays/use-overlay'
import { WeightOverlay } from '../overlays/weight-overlay'
import { useInspector, useSetInspector } from '../state'
import { crowdOf, type Subject } from '../subject'
import { Switch } from './switch'

/** Turns the overlays on and off, and keeps them in the scene for as long as it is mounted. */
export function OverlaySwitches({ subject: { character, instance } }: { subject: Subject }): ReactElement {
  const set = useSetInspector()
  const bone = useInspector('bone')
  const parts = useWatched(() => character.renderer.parts)
  const isCrowd = !!crowdOf(character)
  const hasMesh = parts.some(({ object }) => 'isMesh' in object)
  const showsSkeleton = useInspector('showsSkeleton') ?? (!hasMesh || isCrowd || bone >= 0)
  const showsWeights = useInspector('showsWeights') && !isCrowd

  const skeleton = useCallback(() => new SkeletonOverlay(character), [character])
  const weights = useCallback(() => new WeightOverlay(character, parts), [character, parts])
  useOverlay(showsSkeleton && skeleton, instance, bone)
  useOverlay(showsWeights && weights, instance, bone)

  return (
    <div className="sinew-content sinew-switches" role="group" aria-label="Overlays">
      <div className="sinew-row">
        <Switch label="Skeleton" isOn={showsSkeleton} onChange={(showsSkeleton) => set({ showsSkeleton })} />
        {!isCrowd && (
          <Switch
            label="Skin weights"
            isOn={showsWeights}
            onChange={(showsWeights) => set({ showsWeights })}
          />
        )}
      </div>
      {showsWeights && bone < 0 && <small>Each bone has a colour. Select one to see its own weights.</small>}
      {showsWeights && bone >= 0 && (
        <div className="sinew-row">
          <small className="sinew-name">{boneName(character.rig, bone)}</small>0
          <span className="sinew-ramp" />1
        </div>
      )}
    </div>
  )
}
