import { checkLimit, MAX_BONES } from '../../core/limits'
import type { ModelData, NodeData, ReadContext, Reader } from '../model-data'
import { toLinear } from '../srgb'
import { mergeClips, type ClipData } from './animations'
import { toBoneClips } from './bone-clips'
import { isUneven, toBones, toPalette, type Bones, type Palette } from './bones'
import { Budget } from '../budget'
import { loadMaterials } from './materials/load-materials'
import { MorphTargets } from './morph-targets'
import type { Geometry, OgreMesh, OgreSkeleton } from './ogre-data'
import { parseFile } from './parse-file'
import { ownVertices, toParts, toVertices, type Vertices } from './parts'
import { loadSkeleton, loadSources } from './skeleton-files'
import { toSkin } from './skin'
import { toVertexClips } from './vertex-clips'

/** A mesh may unpack to this much, or to this many times its file's size if that is more. */
const LEAST_BUDGET = 32 * 1024 * 1024
const GROWTH = 256

interface Rigged {
  bones: Bones
  clips: ClipData[]
  hierarchy: ModelData['hierarchy']
}

async function readSkeleton(skeleton: OgreSkeleton, context: ReadContext): Promise<Rigged> {
  const bones = toBones(skeleton)
  const clips = toBoneClips(bones, await loadSources(skeleton, context), context)
  const stretches = ({ channels }: ClipData): boolean =>
    channels.some(({ property, sequence }) => property === 'scale' && isUneven(sequence.values))
  // With even scales the two hierarchies agree, and matrices are faster.
  const shears = bones.nodes.some((bone) => isUneven(bone.scale)) || clips.some(stretches)
  return { bones, clips, hierarchy: shears ? 'parts' : 'matrices' }
}

async function readMesh(mesh: OgreMesh, budget: Budget, context: ReadContext): Promise<ModelData> {
  const { file } = mesh
  checkLimit(`The number of submeshes in "${file}"`, mesh.submeshes.length, MAX_BONES)
  const parts = toParts(mesh, budget, context)
  const skeleton = mesh.skeleton ? await loadSkeleton(mesh.skeleton, file, context) : undefined
  const rigged = skeleton && (await readSkeleton(skeleton, context))
  const nodes: NodeData[] = [...(rigged?.bones.nodes ?? [])]

  let palette: Palette | undefined
  const vertices = new Map<Geometry, Vertices>()
  const targets = new Map<Geometry, MorphTargets>()
  const placed = parts.map((part) => {
    const { geometry } = part
    const all = vertices.get(geometry) ?? toVertices(file, part)
    if (!vertices.has(geometry)) {
      vertices.set(geometry, all)
      targets.set(geometry, new MorphTargets(file, all))
      all.colors &&= all.colors.map((value, at) => (at % 4 === 3 ? value : toLinear(value)))
      if (rigged && geometry.assignments.length > 0) {
        palette ??= toPalette(rigged.bones, nodes, rigged.hierarchy === 'parts')
        all.skin = toSkin(file, part.place, geometry, rigged.bones, palette)
      }
    }
    const node: NodeData = { name: part.name, parent: -1 }
    targets.get(geometry)?.nodes.push(nodes.length)
    nodes.push(node)
    return { part, all, node }
  })

  const { clips, poses } = toVertexClips(mesh, targets, budget)
  for (const [geometry, all] of vertices) all.morphs = targets.get(geometry)?.build(budget)
  const submeshes = parts.map((part) => part.submesh)
  const materials = await loadMaterials(submeshes, context)
  placed.forEach(({ part, all, node }, index) => {
    const { material, vertexColors } = materials[index]
    node.mesh = { ...ownVertices(vertexColors ? all : { ...all, colors: undefined }, part, budget), material }
  })
  return {
    nodes,
    clips: mergeClips([...(rigged?.clips ?? []), ...clips]),
    poses,
    hierarchy: rigged?.hierarchy,
  }
}

/** Reads an Ogre .mesh or .skeleton, binary or XML. */
export const read: Reader = async (bytes, context) => {
  const file = parseFile(bytes, context.name)
  if (file.kind === 'mesh') {
    const what = `The size in bytes of the unpacked poses and shared vertices of "${file.file}"`
    return readMesh(file, new Budget(what, Math.max(LEAST_BUDGET, bytes.length * GROWTH)), context)
  }
  const { bones, clips, hierarchy } = await readSkeleton(file, context)
  return { nodes: bones.nodes, clips: mergeClips(clips), hierarchy }
}
