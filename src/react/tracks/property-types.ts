import type { Color, Euler, Quaternion, Vector2, Vector3, Vector4 } from 'three'

type Triple = readonly [number, number, number]
type Vector3Key = Triple | Vector3
type Vector2Key = readonly [number, number] | Vector2
type QuaternionKey = readonly [number, number, number, number] | Quaternion
/** Names and hex numbers are sRGB, as everywhere in three.js; triples are linear. */
type ColorKey = string | number | Triple | Color

/** Any value that a key can hold. */
export type KeyValue =
  number | boolean | string | readonly number[] | Vector2 | Vector3 | Vector4 | Quaternion | Euler | Color

/**
 * The properties that `<AnimationTrack property>` knows, each with the shape of one key. Any dotted path is
 * accepted too. Add the names that you define:
 *
 * @example
 * declare module 'react-three-sinew' {
 *   interface AnimatableProperties { watts: number }
 * }
 */
export interface AnimatableProperties
  extends
    Record<
      | 'color'
      | 'emissive'
      | 'specular'
      | 'groundColor'
      | 'sheenColor'
      | 'specularColor'
      | 'attenuationColor'
      | 'background',
      ColorKey
    >,
    Record<'offset' | 'repeat' | 'center' | 'normalScale', Vector2Key>,
    Record<'visible' | 'castShadow' | 'receiveShadow' | 'wireframe', boolean | number>,
    Record<
      | 'opacity'
      | 'alpha'
      | 'alphaTest'
      | 'roughness'
      | 'metalness'
      | 'shininess'
      | 'emissiveIntensity'
      | 'envMapIntensity',
      number
    >,
    Record<
      | 'clearcoat'
      | 'clearcoatRoughness'
      | 'sheen'
      | 'iridescence'
      | 'transmission'
      | 'thickness'
      | 'ior'
      | 'size',
      number
    >,
    Record<'displacementScale' | 'bumpScale' | 'renderOrder' | 'snapshot', number>,
    Record<'intensity' | 'power' | 'distance' | 'decay' | 'angle' | 'penumbra' | 'width' | 'height', number>,
    Record<
      'fov' | 'near' | 'far' | 'zoom' | 'focus' | 'left' | 'right' | 'top' | 'bottom' | 'density',
      number
    >,
    Record<'backgroundIntensity' | 'backgroundBlurriness' | 'environmentIntensity', number> {
  /** Relative to the parent. */
  position: Vector3Key
  /** The direction that `lookAt` keeps upward. */
  up: Vector3Key
  /** A factor for each axis, or one for all three. */
  scale: Vector3Key | number
  /** Euler angles or quaternions; on a texture, an angle. */
  rotation: Triple | Euler | QuaternionKey | number
  /** `[x, y, z, w]`. */
  quaternion: QuaternionKey
  /** A weight for each of a mesh's morph targets. */
  morphWeights: readonly number[]
}

/** One value for each time, or all of their numbers end to end. */
export type KeyValues<Value> = readonly Value[] | readonly number[] | Float32Array | Float64Array

/** A property's name with the shape of value that it takes. */
export type KeyedProperty =
  | {
      [Name in keyof AnimatableProperties]: {
        /** In place of `clip`: what to animate, such as `position`, `rotation.y`, `color` or `morph.smile`. */
        property: Name
        /** One value for each of `times`, or all of their numbers end to end. */
        values: KeyValues<AnimatableProperties[Name]>
      }
    }[keyof AnimatableProperties]
  | { property: `${string}.${string}`; values: KeyValues<KeyValue> }
