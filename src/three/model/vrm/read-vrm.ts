import type { Mesh } from 'three'
import { NodeConstraints } from '../../../core/constraints/node-constraints'
import type { Pose } from '../../../core/pose'
import { materialsOf } from '../../properties/private-copies'
import { Avatar, type AvatarData } from '../../vrm/avatar'
import { updateWhenDrawn } from '../../vrm/toon-materials'
import type { ModelOptions } from '../model'
import { extensionsOf, quote, type VrmFile } from './fields'
import { missingPresets } from './missing-presets'
import { readConstraints } from './read-constraints'
import { finishExpression, readExpressions, type ExpressionDraft } from './read-expressions'
import { readGaze } from './read-gaze'
import { readHumanoid } from './read-humanoid'
import { readMeta } from './read-meta'

export type VrmParts = Pick<ModelOptions, 'humanoid' | 'meta' | 'poses' | 'constraints'>

/** What VRM's extensions add to a model, but for its springs. `amend` may change the expressions as they were read. */
export function readVrm(file: VrmFile, amend?: (draft: ExpressionDraft) => void): VrmParts {
  const { specVersion = '1.0' } = extensionsOf(file.json).modern ?? {}
  if (specVersion !== '1.0' && specVersion !== '1.0-beta')
    file.leaveOut(`what is new in VRM ${quote(specVersion)}`, 'the file is read as 1.0')
  const meshes: Mesh[] = [...file.nodes.values()].flatMap((node) => node.meshes)
  meshes.flatMap(materialsOf).forEach(updateWhenDrawn)

  const meta = readMeta(file.json)
  const humanoid = readHumanoid(file)
  const drafts = readExpressions(file)
  if (amend) drafts.forEach(amend)
  const gaze = readGaze(file, humanoid ?? {})
  const constraints = readConstraints(file)
  const morphNames = meshes.flatMap((mesh) => Object.keys(mesh.morphTargetDictionary ?? {}))
  const missing = meta ? missingPresets([...drafts.flatMap(({ names }) => names), ...morphNames]) : []

  let data: AvatarData
  let steps: NodeConstraints[]
  return {
    meta,
    humanoid,
    // A model calls this first, as soon as it has a rig.
    poses(indexOf) {
      const own = drafts.map((draft) => finishExpression(draft, indexOf))
      data = { expressions: [...own, ...missing.map(({ expression }) => expression)], gaze: gaze?.(indexOf) }
      const indexed = constraints.map((each) => ({
        ...each,
        bone: indexOf(each.bone),
        source: indexOf(each.source),
      }))
      steps = indexed.length > 0 ? [new NodeConstraints(indexed)] : []
      const listed = [...own, ...missing.flatMap(({ expression, listed }) => (listed ? expression : []))]
      return Object.fromEntries<Pose>(
        listed.flatMap(({ names, pose }) => [...names].reverse().map((name) => [name, pose] as const)),
      )
    },
    constraints: (renderer) => [new Avatar(renderer, data), ...steps],
  }
}
