import type { CameraData, LightData } from '../../model-data'
import type { Camera, Light } from '../file/objects'
import { clampTo, converted, toLinear, toPenumbra, toSpotAngle, type Convert } from '../units'
import { addTargets, warnOfOmission, type Conversion } from './conversion'

const SMALLEST = 1e-6

export function addLight(conversion: Conversion, light: Light, node: number): void {
  // three.js falls off by one power of the distance, so the largest of M3G's three terms stands for them all.
  const terms = light.type === 'point' || light.type === 'spot' ? light.attenuation : [1]
  const largest = Math.max(...terms)
  // Its diffuse surfaces also divide light by pi, which M3G's do not.
  const gain = Math.PI / (largest > 0 ? largest : 1)
  const toIntensity: Convert = (value) => {
    value[0] *= gain
  }
  const data: LightData = {
    type: light.type,
    color: converted(toLinear, ...light.color),
    intensity: light.intensity * gain,
    decay: terms.indexOf(largest),
    angle: converted(toSpotAngle, light.spotAngle)[0],
    penumbra: converted(toPenumbra, light.spotExponent)[0],
  }
  conversion.nodes[node].light = data
  addTargets(conversion, light, node, {
    color: { property: 'color', rest: light.color, convert: toLinear },
    intensity: { property: 'intensity', rest: [light.intensity], convert: toIntensity },
    ...(light.type === 'spot' && {
      'spot angle': { property: 'angle', rest: [light.spotAngle], convert: toSpotAngle },
      'spot exponent': { property: 'penumbra', rest: [light.spotExponent], convert: toPenumbra },
    }),
  })
}

export function addCamera(conversion: Conversion, camera: Camera, node: number): void {
  const { parallel, fov, aspect, near } = camera
  // A matrix may put the far plane at infinity, which three's cameras cannot.
  const far = Number.isFinite(camera.far) ? camera.far : near / SMALLEST
  if (![fov, aspect, near, far].every(Number.isFinite)) {
    return warnOfOmission(conversion, 'a camera whose matrix is no ordinary projection')
  }
  const lens = parallel
    ? ({ type: 'orthographic', height: fov } as const)
    : ({ type: 'perspective', fov } as const)
  conversion.nodes[node].camera = { ...lens, aspect, near, far } satisfies CameraData
  if (camera.generic) return

  const convert = parallel ? undefined : clampTo(SMALLEST, Infinity)
  const toZoom: Convert = (value) => {
    value[0] = fov / Math.max(SMALLEST, value[0])
  }
  addTargets(conversion, camera, node, {
    'near distance': { property: 'near', rest: [near], convert },
    'far distance': { property: 'far', rest: [far], convert },
    'field of view': parallel
      ? { property: 'zoom', rest: [fov], convert: toZoom }
      : { property: 'fov', rest: [fov], convert: clampTo(SMALLEST, 180 - SMALLEST) },
  })
}
