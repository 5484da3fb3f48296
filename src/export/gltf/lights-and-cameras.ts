import type { Camera as GltfCamera } from '@gltf-transform/core'
import { KHRLightsPunctual, type Light as GltfLight } from '@gltf-transform/extensions'
import type { Light, Object3D, OrthographicCamera, PerspectiveCamera, SpotLight } from 'three'
import { rgbOf } from './factors'
import type { Output } from './output'

const LIGHT_TYPES = [
  ['isDirectionalLight', 'directional'],
  ['isPointLight', 'point'],
  ['isSpotLight', 'spot'],
] as const

export const isPunctual = (object: Object3D): object is Light => LIGHT_TYPES.some(([flag]) => flag in object)

export function lightFactorsOf(light: Light) {
  const {
    color,
    intensity,
    distance: range = 0,
    angle = 1,
    penumbra = 0,
  } = light as Light & Partial<SpotLight>
  const gain = Math.max(1, color.r, color.g, color.b)
  const outer = Math.min(Math.max(angle, 1e-3), Math.PI / 2 - 1e-6)
  // glTF has no cone with a hard edge.
  const inner = outer * Math.min(Math.max(1 - penumbra, 0), 0.999)
  return { color: rgbOf(color, 1 / gain), intensity: Math.max(0, intensity * gain), range, inner, outer }
}

export function writeLight(light: Light, output: Output): GltfLight {
  const { color, intensity, range, inner, outer } = lightFactorsOf(light)
  if ('decay' in light && light.decay !== 2)
    output.omit('has lights fall off with the square of the distance, as all do in glTF', light.name)
  return output.document
    .createExtension(KHRLightsPunctual)
    .createLight(light.name)
    .setType(LIGHT_TYPES.find(([flag]) => flag in light)![1])
    .setColor(color)
    .setIntensity(intensity)
    .setRange(range > 0 ? range : null)
    .setInnerConeAngle(inner)
    .setOuterConeAngle(outer)
}

export function lensOf(camera: PerspectiveCamera) {
  const znear = Math.max(camera.near, 1e-6)
  return { yfov: (camera.getEffectiveFOV() * Math.PI) / 180, znear, zfar: Math.max(camera.far, 2 * znear) }
}

export function writeCamera(
  camera: PerspectiveCamera | OrthographicCamera,
  { document }: Output,
): GltfCamera {
  const written = document.createCamera(camera.name)
  if ('isPerspectiveCamera' in camera) {
    const { yfov, znear, zfar } = lensOf(camera)
    return written
      .setYFov(yfov)
      .setAspectRatio(camera.aspect > 0 ? camera.aspect : null)
      .setZNear(znear)
      .setZFar(zfar)
  }
  const { left, right, top, bottom, zoom, near, far } = camera
  return written
    .setType('orthographic')
    .setXMag((right - left) / (2 * zoom))
    .setYMag((top - bottom) / (2 * zoom))
    .setZNear(Math.max(near, 0))
    .setZFar(Math.max(far, near + 1e-6, 1e-6))
}
