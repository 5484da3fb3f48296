import { useLayoutEffect, useMemo, useState, type ReactElement, type ReactNode } from 'react'
import type { HumanBone } from '../../core/humanoid/human-bones'
import { completeThree } from '../../three/complete'
import { Layer as CoreLayer, reshaped, type LayerOptions } from '../../core/blending/layer'
import type { Mask } from '../../core/blending/mask'
import { ScopeProvider, useCanvasStage } from '../binding/scope'
import { useContent } from '../binding/use-content'

// It names bones, which may be by their parts in a humanoid.
completeThree()

/** The props of {@link Layer}. */
export interface LayerProps<BoneName extends string = string> extends LayerOptions {
  /** The bones that it moves. Channels that are not bones are never masked. Default: every bone. */
  mask?: Mask<NoInfer<BoneName> | HumanBone>
  /** The tracks and controllers that blend in it. */
  children?: ReactNode
}

/**
 * Blends the tracks below it together, and lays the result over the lower layers. Layers of equal `order`
 * stack in the order that they were mounted.
 *
 * @example
 * <Layer mask={{ from: 'Spine1' }} weight={waving ? 1 : 0} fade={0.2}><AnimationTrack clip="Wave" /></Layer>
 */
export function Layer<BoneName extends string = string>({
  weight = 1,
  fade = 0,
  children,
  ...rest
}: LayerProps<BoneName>): ReactElement {
  useCanvasStage('Layer')
  const shape = useContent(rest as LayerOptions)
  const [first] = useState(() => new CoreLayer({ weight, fade }))
  const layer = useMemo(() => reshaped(first, shape), [first, shape])
  useLayoutEffect(() => {
    layer.fade = fade
    layer.weight = weight
  }, [layer, weight, fade])
  return <ScopeProvider layer={layer}>{children}</ScopeProvider>
}
