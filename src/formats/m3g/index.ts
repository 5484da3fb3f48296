import { SinewError } from '../../core/errors'
import type { Reader } from '../model-data'
import { AuthoredClip } from './animation/authored-clip'
import { Budget } from '../budget'
import { NODE_KINDS, type FileObject, type SceneNode } from './file/objects'
import { readFile } from './file/read-file'
import { warnOfOmission, type Conversion } from './scene/conversion'
import { addHierarchy } from './scene/hierarchy'
import { addCamera, addLight } from './scene/lights-and-cameras'
import { addMesh } from './scene/mesh'

function isNode(object: FileObject): object is SceneNode {
  return NODE_KINDS.some((kind) => kind === object.kind)
}

function addContent(conversion: Conversion, node: SceneNode, frame: number): void {
  if (node.kind === 'mesh') addMesh(conversion, node, frame)
  else if (node.kind === 'light') addLight(conversion, node, frame)
  else if (node.kind === 'camera') addCamera(conversion, node, frame)
  else if (node.kind === 'sprite') warnOfOmission(conversion, 'a sprite')
  else if (node.kind === 'world' && (node.background?.hasImage || node.background?.tracks.length)) {
    warnOfOmission(conversion, 'a background')
  }
}

/** Reads a JSR-184 file, and the files that it refers to. */
export const read: Reader = async (bytes, context) => {
  const file = context.name
  const { roots, controllers } = await readFile(bytes, context)
  const missing = roots.find((root) => root.kind === 'missing')
  if (missing && !roots.some(isNode)) {
    if (missing.failure) throw missing.failure
    throw new SinewError(
      'missing-file',
      `"${file}" needs "${missing.path}", which was not found. Put it beside the model.`,
    )
  }
  if (missing)
    context.warn(missing.failure?.message ?? `"${file}" refers to "${missing.path}", which is missing.`)

  const warnings = new Set<string>()
  const conversion: Conversion = {
    file,
    nodes: [],
    frames: new Map(),
    places: new Map(),
    targets: [],
    budget: new Budget("The model's size in bytes"),
    made: new Map(),
    warn: (message) => warnings.add(message),
  }
  const { nodes, frames, targets } = conversion
  const tops = roots.filter(isNode)
  if (tops.length === 0) {
    const held = [...new Set(roots.map((root) => root.kind))].join(', ') || 'nothing'
    throw new SinewError('unsupported', `"${file}" has no nodes, only: ${held}. Open the scene that uses it.`)
  }
  for (const top of tops) addHierarchy(conversion, top)
  const camera = tops.flatMap((top) => (top.kind === 'world' && top.camera) || [])[0]
  // A world may name a camera that the program was to place in it.
  if (camera && !frames.has(camera)) addHierarchy(conversion, camera)
  for (const [node, frame] of frames) addContent(conversion, node, frame)
  for (const skin of new Set(nodes.map((node) => node.mesh?.skin))) {
    for (const joint of skin?.joints ?? []) nodes[joint].joint = true
  }
  for (const message of warnings) context.warn(message)

  const cameraNode = camera && frames.get(camera)
  return {
    nodes,
    clips: targets.length ? [(rig) => new AuthoredClip(targets, controllers, rig)] : [],
    activeCamera: cameraNode !== undefined && nodes[cameraNode].camera ? cameraNode : undefined,
  }
}
