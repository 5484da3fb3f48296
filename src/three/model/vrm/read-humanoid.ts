import type { Object3D } from 'three'
import { PARENT_PARTS, type HumanBone } from '../../../core/humanoid/human-bones'
import { humanoidOf, missingParts } from '../../../core/humanoid/humanoid'
import { listNames } from '../../../core/unknown-name'
import { listNodes, readScene } from '../read-scene'
import { extensionsOf, fieldsOf, listOf, quote, textOf, type VrmFile } from './fields'

type Parts = Map<HumanBone, Object3D>

/** 1.0 renamed the thumb's bones, each to the name of the one before. */
const rename = (bone: string): string =>
  bone.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal')

const lacking = (parts: Parts): HumanBone[] =>
  missingParts(new Map([...parts.keys()].map((part) => [part, 0])))

function listBones({ json }: VrmFile): { bone: string; node: unknown }[] {
  const { old, modern } = extensionsOf(json)
  if (old) {
    const listed = listOf(fieldsOf(old, 'humanoid').humanBones)
    return listed.map(({ bone, node }) => ({ bone: rename(textOf(bone) ?? ''), node }))
  }
  const source = modern ?? fieldsOf(json, 'extensions', 'VRMC_vrm_animation')
  const bones = Object.entries(fieldsOf(source, 'humanoid', 'humanBones'))
  // Drafts of 1.0 still had the old names.
  const isDraft = bones.some(([bone]) => bone.endsWith('ThumbIntermediate'))
  return bones.map(([bone, entry]) => ({ bone: isDraft ? rename(bone) : bone, node: fieldsOf(entry).node }))
}

/** Fills in the parts that no clip can do without, from the bones' names and shape, if all of them are found so. */
function completed(parts: Parts, { name, scene, leaveOut }: VrmFile): Parts {
  const missing = lacking(parts)
  if (missing.length === 0) return parts
  const nodes = listNodes(name, scene)
  const indices = new Map<Object3D | null, number>(nodes.map((node, i) => [node, i]))
  const guess = humanoidOf(readScene(name, nodes, (node) => indices.get(node) ?? -1, undefined).rig)
  const taken = new Set(parts.values())
  const free = [...guess].filter(([part, bone]) => !parts.has(part) && !taken.has(nodes[bone]))
  const whole = new Map([...parts, ...free.map(([part, bone]) => [part, nodes[bone]] as const)])
  const isWhole = lacking(whole).length === 0
  const outcome = isWhole ? 'They were guessed' : "Other bodies' clips can't be played on it"
  leaveOut('a part of the humanoid', `it has no bone for ${listNames(missing)}. ${outcome}`)
  return isWhole ? whole : parts
}

/** Which node plays which part, by VRM 1.0's bone names; undefined if the file names none. */
export function readHumanoid(file: VrmFile): Record<string, Object3D> | undefined {
  const parts: Parts = new Map()
  for (const { bone, node } of listBones(file)) {
    // Exporters list the bones that a model lacks too.
    if (node === -1 || node === undefined || node === null) continue
    const object = file.nodes.get(node)?.object
    const what = `the humanoid bone ${quote(bone)}`
    if (!PARENT_PARTS.has(bone as HumanBone)) file.leaveOut(what, 'VRM has no such bone')
    else if (!object) file.leaveOut(what, `the scene has no node ${quote(node)}`)
    else if (parts.has(bone as HumanBone) || [...parts.values()].includes(object))
      file.leaveOut(what, 'it, or its node, is listed twice')
    else parts.set(bone as HumanBone, object)
  }
  const { old, modern } = extensionsOf(file.json)
  const whole = (old ?? modern) ? completed(parts, file) : parts
  return whole.size > 0 ? Object.fromEntries(whole) : undefined
}
