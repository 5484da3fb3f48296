import { SinewError } from '../../core/errors'
import { addNode } from '../add-node'
import type { Reader } from '../model-data'
import { readAnimationSets } from './animation/animation-sets'
import { assumeTickRate } from './animation/tick-rate'
import { toClip } from './animation/to-clip'
import { readFrames } from './frames'
import { addMeshes } from './mesh/add-meshes'
import { parseFile } from './syntax/parse-file'
import { References } from './syntax/references'

/** Reads a DirectX .x file: text or binary, plain or compressed. */
export const read: Reader = async (bytes, context) => {
  const file = parseFile(bytes, context.name)
  const references = new References(file)
  const sets = readAnimationSets(file, references, context)
  const animated = new Map(sets.flatMap(({ tracks }) => tracks.map(({ frame }) => [frame.key, frame.text])))
  const hierarchy = readFrames(file, references, new Set(animated.keys()), context)
  const { nodes, frames } = hierarchy
  if (!nodes.length && !hierarchy.meshes.length) {
    // A file of animation alone is a source of clips for other models.
    for (const [key, name] of animated) {
      frames.set(key, {
        node: addNode(nodes, { name, parent: -1, joint: true }, context.name),
        mirrored: false,
      })
    }
  }

  const rate = assumeTickRate(sets, context)
  const clips = sets.map((set, i) =>
    toClip(set, set.name || `animation_${i}`, set.ticksPerSecond ?? rate, frames),
  )
  await addMeshes(hierarchy, references, context)
  if (!nodes.length) {
    const cause = `"${context.name}" has no frames, faces or animation in its ${bytes.length} bytes`
    throw new SinewError('corrupt-file', `${cause}. Copy or export it again.`)
  }
  if (!clips.length && !nodes.some((node) => node.mesh)) {
    context.warn(`"${context.name}" has frames, but no faces and no animation.`)
  }
  return { nodes, clips }
}
