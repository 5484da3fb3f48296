import { damaged } from '../file-errors'
import type { Transform } from '../transform'

/** A .skeleton as the file has it, whether binary or XML. */
export interface OgreSkeleton {
  kind: 'skeleton'
  file: string
  bones: OgreBone[]
  animations: Animation<BoneTrack>[]
  /** Other skeletons whose animations this one borrows. */
  links: { name: string; factor: number }[]
}

export interface OgreBone extends Transform {
  name: string
  /** What tracks and vertices know it by. */
  handle: number
  /** The parent's handle. */
  parent?: number
}

export interface Animation<Track> {
  name: string
  length: number
  /** The frame that the keys are measured from. An empty name means this animation. */
  base?: { name: string; time: number }
  tracks: Track[]
}

export interface BoneTrack {
  handle: number
  /** Relative to the bind pose. */
  keys: (Transform & { time: number })[]
}

/** A .mesh as the file has it, whether binary or XML. */
export interface OgreMesh {
  kind: 'mesh'
  file: string
  shared?: Geometry
  submeshes: Submesh[]
  skeleton?: string
  poses: OgrePose[]
  animations: Animation<VertexTrack>[]
}

export interface Geometry {
  count: number
  positions?: Float32Array
  normals?: Float32Array
  uvs?: Float32Array
  /** RGBA. */
  colors?: Float32Array
  assignments: { vertex: number; handle: number; weight: number }[]
}

export interface Submesh {
  name?: string
  material: string
  /** By its name in XML: `triangle_list`, `line_strip`... */
  operation: string
  indices: Uint32Array
  usesShared: boolean
  geometry?: Geometry
  /** Textures that replace the material's, by alias. */
  aliases: Map<string, string>
}

export interface OgrePose {
  name: string
  /** 0 is the shared geometry, and n is submesh n - 1. */
  target: number
  vertices: { index: number; offset: number[]; normal?: number[] }[]
}

export interface VertexTrack {
  /** As in {@link OgrePose}. */
  target: number
  /** The keys of a morph track. */
  snapshots: { time: number; positions: Float32Array; normals?: Float32Array }[]
  /** The keys of a pose track, with influences by pose index. */
  mixes: { time: number; influences: Map<number, number> }[]
}

/** The vertices that a pose or a track moves. `user` names it for the message. */
export function targetGeometry(mesh: OgreMesh, target: number, user: string): Geometry {
  const submesh: Submesh | undefined = mesh.submeshes[target - 1]
  const geometry = target === 0 || submesh?.usesShared ? mesh.shared : submesh?.geometry
  if (geometry) return geometry
  const what = target === 0 ? 'the shared geometry' : `the vertices of submesh ${target - 1}`
  throw damaged(mesh.file, `${user} needs ${what}, which the file lacks`)
}
