import { DirectionalLight, MathUtils, PerspectiveCamera, PointLight, SpotLight, type Light } from 'three'
import type { FbxObject } from '../../../formats/fbx/file/fbx-object'
import type { ReadContext } from '../../../formats/model-data'
import { statedColor, statedNumber } from './stated'

/** Values of `LightType`. Those above are area and volume lights. */
const [POINT, DIRECTIONAL, SPOT] = [0, 1, 2]
const DECAY = 1

/** A light with the strength and reach that three's loader gives it. */
export function buildLight(attribute: FbxObject, { name, warn }: ReadContext): Light {
  const number = (property: string): number | undefined => statedNumber(attribute, property)
  const type = number('LightType') ?? POINT
  const color = statedColor(attribute, 'Color') ?? 0xffffff
  const intensity = number('CastLightOnObject') === 0 ? 0 : (number('Intensity') ?? 100) / 100
  const distance = number('EnableFarAttenuation') === 0 ? 0 : (number('FarAttenuationEnd') ?? 0)

  let light: Light
  if (type === POINT) light = new PointLight(color, intensity, distance, DECAY)
  else if (type === DIRECTIONAL) light = new DirectionalLight(color, intensity)
  else if (type === SPOT) {
    const [inner, outer] = [number('InnerAngle'), number('OuterAngle')]
    const penumbra = outer && inner !== undefined ? Math.max(0, 1 - inner / outer) : 0
    light = new SpotLight(
      color,
      intensity,
      distance,
      MathUtils.degToRad(outer ?? inner ?? 60),
      penumbra,
      DECAY,
    )
  } else {
    warn(`In "${name}", area and volume lights are replaced by point lights.`)
    light = new PointLight(color, intensity)
  }
  light.castShadow = number('CastShadows') === 1
  return light
}

/** A camera with the lens and clip planes that three's loader gives it. */
export function buildCamera(
  attribute: FbxObject,
  { name, warn }: ReadContext,
): PerspectiveCamera | undefined {
  const number = (property: string): number | undefined => statedNumber(attribute, property)
  if (number('CameraProjectionType') === 1)
    return void warn(`In "${name}", orthographic cameras are left out.`)
  const [width, height] = [number('AspectWidth'), number('AspectHeight')]
  const [near, far] = [number('NearPlane') ?? 1e3, number('FarPlane') ?? 1e6].map((plane) => plane / 1000)
  const camera = new PerspectiveCamera(
    number('FieldOfView') ?? 45,
    width && height ? width / height : 1,
    near,
    far,
  )
  const focalLength = number('FocalLength')
  if (focalLength) camera.setFocalLength(focalLength)
  return camera
}
