import type { Clip, ClipOptions } from '../core/clip'
import type { Pose } from '../core/pose'
import type { Rig } from '../core/rig/rig'

/**
 * What a reader makes of a file: right-handed, Y up, in seconds, counter-clockwise front faces, linear
 * colours. Nothing here belongs to three.js or to one format.
 */
export interface ModelData {
  /** In any order. Channels, skins and poses refer to nodes by their index here. */
  nodes: NodeData[]
  /** A function stands for a clip that is more than data; it is given the model's rig. */
  clips: (Omit<ClipOptions, 'rig'> | ((rig: Rig) => Clip))[]
  poses?: Record<string, Pose>
  /** The node of the camera that the file says to look through. */
  activeCamera?: number
  /** `parts` derives rotation and scale separately down the hierarchy, so nothing shears. Default `matrices`. */
  hierarchy?: 'matrices' | 'parts'
}

export interface NodeData {
  name: string
  /** Its object's name, where three's loader for the format gives another. It answers to both. */
  alias?: string
  /** An index into the nodes, or -1. */
  parent: number
  position?: ArrayLike<number>
  quaternion?: ArrayLike<number>
  scale?: ArrayLike<number>
  /** Whether it is a bone, as opposed to a group or a mesh's node. */
  joint?: boolean
  /** Default true. Hides all below it too. */
  visible?: boolean
  /** Default 1. Multiplies the opacity of all below it. */
  alpha?: number
  /** What `character.find` knows it by. */
  userId?: number
  /** The parts of the parent's transform that it does not follow. */
  ignores?: ('translation' | 'rotation' | 'scale')[]
  /** Turns to face the camera, freely or about one of its own axes. */
  billboard?: 'free' | 'x' | 'y' | 'z'
  /** A node holds at most one of these three. A mesh with several materials is several nodes. */
  mesh?: MeshData
  light?: LightData
  camera?: CameraData
}

export interface MeshData {
  positions: Float32Array
  /** Computed when left out. */
  normals?: Float32Array
  /** With (0, 0) at the image's top left, as in glTF. */
  uvs?: Float32Array
  /** RGB or RGBA; the length tells which. */
  colors?: Float32Array
  /** Triangles. */
  indices: Uint16Array | Uint32Array
  material: MaterialData
  skin?: SkinData
  morphs?: MorphData[]
  renderOrder?: number
}

/** A vertex ends up, in model space, at the sum of weight x node's model matrix x inverse bind x vertex. */
export interface SkinData {
  /** Node indices. Meshes whose joints and matrices are equal share one palette. */
  joints: number[]
  /** 16 numbers for each joint, column-major. */
  inverseBindMatrices: ArrayLike<number>
  /** How many entries each vertex has in `indices` and `weights`: any number, padded with weights of 0. */
  influences: number
  /** Into `joints`. */
  indices: Uint16Array
  /** Each vertex's weights add up to 1. */
  weights: Float32Array
}

/** Offsets from the base mesh, one for every vertex. */
export interface MorphData {
  name: string
  positions: Float32Array
  normals?: Float32Array
  /** At rest. Default 0. */
  weight?: number
}

/** Meshes that hold the same object share one material. */
export interface MaterialData {
  name?: string
  /** Default white. */
  color?: ArrayLike<number>
  emissive?: ArrayLike<number>
  specular?: ArrayLike<number>
  /** The Phong exponent. */
  shininess?: number
  opacity?: number
  map?: TextureData
  unlit?: boolean
  /** Default `front`. */
  side?: 'front' | 'back' | 'double'
  /** Default `opaque`, or `alpha` when the opacity is below 1. */
  blending?: 'opaque' | 'alpha' | 'add' | 'multiply' | 'multiply2x'
  /** Fragments with less alpha than this are dropped. */
  alphaTest?: number
  depthWrite?: boolean
  depthTest?: boolean
}

export interface TextureData {
  /** For messages. */
  name: string
  /** A file's bytes (PNG, JPEG, BMP, TGA, DDS, BLP), or RGBA pixels from the top row down. */
  image: { bytes: Uint8Array } | { width: number; height: number; pixels: Uint8Array }
  /** For u and v. Default `repeat`. */
  wrap?: ['repeat' | 'clamp' | 'mirror', 'repeat' | 'clamp' | 'mirror']
  nearest?: boolean
  /** As in three.js. For a transform that a clip animates; any other belongs in the uvs. */
  offset?: [u: number, v: number]
  repeat?: [u: number, v: number]
  rotation?: number
}

/** Shines along its node's -Z. */
export interface LightData {
  type: 'ambient' | 'directional' | 'point' | 'spot'
  color: ArrayLike<number>
  /** In three.js's units. */
  intensity: number
  decay?: number
  /** In radians, from the axis to the cone's edge. */
  angle?: number
  penumbra?: number
}

/** Looks along its node's -Z. `fov` is vertical, in degrees; `height` is that of the view. */
export type CameraData = { aspect: number; near: number; far: number } & (
  { type: 'perspective'; fov: number } | { type: 'orthographic'; height: number }
)

/** What a reader is given besides the bytes. */
export interface ReadContext {
  /** The file's name, for messages. */
  name: string
  /**
   * The bytes of a file that this one refers to, by the path as written there; undefined if it is missing.
   * Backslashes, folders and letter case are dealt with here. Rejects with `load-failed` if it may be there
   * but could not be fetched.
   */
  resolve(path: string): Promise<Uint8Array | undefined>
  /** Adds to the model's warnings. */
  warn(message: string): void
  options: FormatOptions
}

/** Choices that a format leaves to the program. */
export interface FormatOptions {
  /** For Ogre meshes and skeletons. */
  ogre?: {
    /** How bone keys are joined. Ogre's files do not say. Default `linear`. */
    interpolation?: 'linear' | 'spline'
    /** The .material scripts to search, besides those named after the mesh and its materials. */
    materials?: readonly string[]
  }
  /** For MDX and MDL files. */
  mdx?: {
    /** The team colour as 0xRRGGBB. Default red. */
    teamColor?: number
  }
}

/** Each format's folder exports one of these as `read` from its `index.ts`. */
export type Reader = (bytes: Uint8Array, context: ReadContext) => Promise<ModelData>
