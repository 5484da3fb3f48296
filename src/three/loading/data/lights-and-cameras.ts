import {
  AmbientLight,
  DirectionalLight,
  OrthographicCamera,
  PerspectiveCamera,
  PointLight,
  SpotLight,
  type Camera,
  type Light,
} from 'three'
import type { CameraData, LightData } from '../../../formats/model-data'

const LIGHTS = { ambient: AmbientLight, directional: DirectionalLight, point: PointLight, spot: SpotLight }

/** A light that points somewhere carries its target as a child, as GLTFLoader's do. */
export function buildLight(data: LightData): Light {
  const light = new LIGHTS[data.type]()
  light.color.fromArray(data.color)
  light.intensity = data.intensity
  if ('decay' in light) light.decay = data.decay ?? light.decay
  if (light instanceof SpotLight) {
    light.angle = data.angle ?? light.angle
    light.penumbra = data.penumbra ?? 0
  }
  if ('target' in light) {
    light.target.position.set(0, 0, -1)
    light.add(light.target)
  }
  return light
}

export function buildCamera(data: CameraData): Camera {
  const { aspect, near, far } = data
  if (data.type === 'perspective') return new PerspectiveCamera(data.fov, aspect, near, far)
  const top = data.height / 2
  return new OrthographicCamera(-top * aspect, top * aspect, top, -top, near, far)
}
