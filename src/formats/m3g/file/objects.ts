import type { SequenceOptions } from '../../../core/curves/sequence-options'
import type { TextureData } from '../../model-data'

/** What every object in a file has. Colours are 0 to 1 and not yet linear; times are already in seconds. */
export interface Animatable {
  /** Where it is, for messages: 'object 12 (a mesh) of "hero.m3g"'. */
  label: string
  /** Its place in its file, from 1. */
  number: number
  userId: number
  tracks: Track[]
}

/** The matrix is translation x orientation x scale x `matrix`. */
export interface Transformable extends Animatable {
  translation: number[]
  orientation: number[]
  scale: number[]
  /** Column-major. */
  matrix?: number[]
}

export interface NodeBase extends Transformable {
  visible: boolean
  alpha: number
  aligned: boolean
  children: SceneNode[]
}

export interface Group extends NodeBase {
  kind: 'group' | 'sprite'
}

export interface World extends NodeBase {
  kind: 'world'
  camera?: Camera
  background?: Scenery
}

export interface Camera extends NodeBase {
  kind: 'camera'
  parallel: boolean
  /** Whether the file gives a matrix, from which the other numbers were worked out. */
  generic: boolean
  /** In degrees, or the height of a parallel view. */
  fov: number
  aspect: number
  near: number
  far: number
}

export interface Light extends NodeBase {
  kind: 'light'
  type: 'ambient' | 'directional' | 'point' | 'spot'
  /** Constant, linear and quadratic. */
  attenuation: number[]
  color: number[]
  intensity: number
  spotAngle: number
  spotExponent: number
}

export interface Submesh {
  strips: Strips
  appearance?: Appearance
}

export interface BoneRange {
  bone: SceneNode
  first: number
  count: number
  weight: number
}

/** A skinned mesh's only child is its skeleton. */
export interface Mesh extends NodeBase {
  kind: 'mesh'
  vertices: VertexBuffer
  submeshes: Submesh[]
  targets: { vertices: VertexBuffer; weight: number }[]
  ranges: BoneRange[]
}

export type SceneNode = Group | World | Camera | Light | Mesh

export interface VertexArray extends Animatable {
  kind: 'vertex array'
  count: number
  size: number
  values: Int8Array | Int16Array
}

/** A value is `bias + scale x` the stored integer. */
export interface ScaledArray {
  array: VertexArray
  bias: ArrayLike<number>
  scale: number
}

export interface VertexBuffer extends Animatable {
  kind: 'vertex buffer'
  count: number
  /** RGBA, for when there are no `colors`. */
  color: number[]
  positions?: ScaledArray
  normals?: VertexArray
  colors?: VertexArray
  /** One for each texture unit. */
  uvs: (ScaledArray | undefined)[]
}

export interface Strips extends Animatable {
  kind: 'strip array'
  /** Listed, or counting up from a first one. */
  indices: Uint32Array | number
  lengths: Uint32Array
  /** The sum of the lengths. */
  total: number
  highest: number
}

export interface Appearance extends Animatable {
  kind: 'appearance'
  layer: number
  compositing?: Compositing
  fog?: Scenery
  polygons?: Polygons
  material?: Material
  textures: (Texture | undefined)[]
}

export interface Compositing extends Animatable {
  kind: 'compositing mode'
  depthTest: boolean
  depthWrite: boolean
  colorWrite: boolean
  blending: 'opaque' | 'alpha' | 'add' | 'multiply' | 'multiply2x'
  alphaTest: number
}

export interface Polygons extends Animatable {
  kind: 'polygon mode'
  side: 'front' | 'back' | 'double'
  clockwise: boolean
}

export interface Material extends Animatable {
  kind: 'material'
  /** RGBA. */
  diffuse: number[]
  emissive: number[]
  specular: number[]
  shininess: number
  tracksVertexColor: boolean
}

export interface Texture extends Transformable {
  kind: 'texture'
  image: Image | Missing
  blending: 'add' | 'blend' | 'decal' | 'modulate' | 'replace'
  wrap: NonNullable<TextureData['wrap']>
  nearest: boolean
}

export interface Image extends Animatable {
  kind: 'image'
  /** Left out for a mutable image, which the program was to paint. */
  texture?: Pick<TextureData, 'name' | 'image'>
  /** Whether it has no colours of its own. */
  alphaOnly?: boolean
}

/** What three.js keeps on the scene, and so has no place in a model. */
export interface Scenery extends Animatable {
  kind: 'background' | 'fog'
  hasImage: boolean
}

export interface ControllerSettings extends Animatable {
  kind: 'controller'
  speed: number
  weight: number
  /** Half open. Left out, the controller is always active. */
  active?: [start: number, end: number]
  /** The sequence time at world time `worldTime`. */
  position: number
  worldTime: number
}

export interface Keyframes extends Animatable {
  kind: 'keyframe sequence'
  options: SequenceOptions
}

export interface Track extends Animatable {
  kind: 'track'
  keyframes: Keyframes
  controller?: ControllerSettings
  property: Property
}

/** In the order of their ids, which start at 256. */
// prettier-ignore
export const PROPERTIES = [
  'alpha', 'ambient color', 'color', 'crop', 'density', 'diffuse color', 'emissive color', 'far distance',
  'field of view', 'intensity', 'morph weights', 'near distance', 'orientation', 'pickability', 'scale',
  'shininess', 'specular color', 'spot angle', 'spot exponent', 'translation', 'visibility',
] as const

export type Property = (typeof PROPERTIES)[number]

/** An external reference that `resolve` did not find, or could not fetch. */
interface Missing {
  kind: 'missing'
  path: string
  failure?: Error
}

type Surface = Appearance | Compositing | Polygons | Material | Texture | Image | Scenery
type Geometry = VertexArray | VertexBuffer | Strips
type Animation = ControllerSettings | Keyframes | Track
export type FileObject = SceneNode | Surface | Geometry | Animation | Missing

export const NODE_KINDS = ['group', 'world', 'camera', 'light', 'mesh', 'sprite'] as const
