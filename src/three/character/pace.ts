import { SinewError } from '../../core/errors'

/** However far away, something is posed at least once in this many frames. */
export const LONGEST_INTERVAL = 8

export function checkFullRateDistance(distance: number): number {
  if (distance > 0) return distance
  throw new SinewError(
    'invalid-value',
    `fullRateDistance is ${distance}. Give a number above 0, or Infinity.`,
  )
}

/** Whether a renderer that calls `onBeforeRender` with this scene is drawing a shadow map, as WebGPU's does. */
export const isShadowPass = (scene: { overrideMaterial?: object | null }): boolean =>
  !!scene.overrideMaterial && 'isShadowPassMaterial' in scene.overrideMaterial
