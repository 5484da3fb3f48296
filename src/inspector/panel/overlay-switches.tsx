import { useCallback, useEffect, useRef, type ReactElement } from 'react'
import type { Character } from '../../three/character/character'
import { boneName } from '../bone-rows'
import { useWatched } from '../frames'
import type { Overlay } from '../overlays/overlay'
import { SkeletonOverlay } from '../overlays/skeleton-overlay'
import { WeightOverlay } from '../overlays/weight-overlay'
import { useInspector, useSetInspector } from '../state'

/** Selecting another bone recolours the overlay, where making a new one would compile its shaders again. */
function useOverlay(make: (() => Overlay) | false, bone: number): void {
  const overlay = useRef<Overlay>(undefined)
  useEffect(() => {
    overlay.current = make ? make() : undefined
    return overlay.current?.show()
  }, [make])
  useEffect(() => {
    overlay.current?.select(bone)
    overlay.current?.character.director.clock.edit()
  }, [make, bone])
}

/** Turns the overlays on and off, and keeps them in the scene for as long as it is mounted. */
export function OverlaySwitches({ character }: { character: Character }): ReactElement {
  const set = useSetInspector()
  const bone = useInspector('bone')
  const parts = useWatched(() => character.renderer.parts)
  const hasMesh = parts.some(({ object }) => 'isMesh' in object)
  const showsSkeleton = useInspector('showsSkeleton') ?? (!hasMesh || bone >= 0)
  const showsWeights = useInspector('showsWeights')

  const skeleton = useCallback(() => new SkeletonOverlay(character), [character])
  const weights = useCallback(() => new WeightOverlay(character, parts), [character, parts])
  useOverlay(showsSkeleton && skeleton, bone)
  useOverlay(showsWeights && weights, bone)

  return (
    <div className="sinew-content sinew-switches" role="group" aria-label="Overlays">
      <div className="sinew-row">
        <label>
          <input
            type="checkbox"
            checked={showsSkeleton}
            onChange={() => set({ showsSkeleton: !showsSkeleton })}
          />
          Skeleton
        </label>
        <label>
          <input
            type="checkbox"
            checked={showsWeights}
            onChange={() => set({ showsWeights: !showsWeights })}
          />
          Skin weights
        </label>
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
