import type { Files } from './files'
import { isOgreScript } from './ogre-scripts'
import { isImage } from './references'

const MESH_NAME = /\.(glb|gltf|vrm|fbx|m3g|mesh|mesh\.xml|mdx|mdl|x)$/i
const MOTION_NAME = /\.(bvh|vrma|skeleton|skeleton\.xml)$/i

export const mayHaveMesh = (path: string): boolean => MESH_NAME.test(path)

const bySize = (files: Files): string[] =>
  [...files.keys()].sort((a, b) => files.get(b)!.size - files.get(a)!.size || a.localeCompare(b))

/** The files that are named as models, best first. */
export function listModels(files: Files): string[] {
  const paths = bySize(files)
  return [MESH_NAME, MOTION_NAME].flatMap((pattern) => paths.filter((path) => pattern.test(path)))
}

/** The files whose names say nothing, largest first. Their content decides, or their error says what they are. */
export const listUnfamiliar = (files: Files): string[] =>
  bySize(files).filter((path) => !isImage(path) && !isOgreScript(path) && !/\.bin$/i.test(path))
