import type { ClipOptions } from '../../core/clip'
import { Budget } from '../budget'
import type { ReadContext } from '../model-data'
import { ChannelWriter, type Target } from './animation/channels'
import { atRest } from './animation/signal'
import { Take } from './animation/take'
import { FbxDocument } from './file/document'
import { lengthOf } from './file/record'
import { warnOfLeftOut } from './left-out'
import { largestScale, modelSize } from './model-size'
import { Layout } from './nodes/layout'
import { readNodes, type SceneNode } from './scene-nodes'

/**
 * An FBX file's nodes, meshes and takes as plain data, in its own units and axes. It is not `ModelData`, whose
 * meshes have one material each, and whose materials have one map.
 */
export interface FbxScene {
  document: FbxDocument
  nodes: SceneNode[]
  /** Their targets are indices into the nodes. */
  clips: Omit<ClipOptions, 'rig'>[]
}

/** The numbers that takes may come to: an allowance for any file, more for each of its keys, and a ceiling. */
const WORK = { least: 4_000_000, forEachKey: 48, most: 64_000_000 }

/** A few keys that repeat for a year, or spin a million times, must not take the memory or the time. */
function workBudget(document: FbxDocument): Budget {
  const curves = document.objects('AnimationCurve')
  const keys = curves.reduce((sum, { record }) => sum + lengthOf(record, 'KeyTime'), 0)
  const limit = Math.min(WORK.most, WORK.least + WORK.forEachKey * keys)
  return new Budget(`The count of numbers that the takes of "${document.file}" come to`, limit)
}

function toTargets(nodes: SceneNode[]): Target[] {
  const size = modelSize(nodes)
  return nodes.map(({ parent, visible, mesh }, index) => ({
    index,
    size: size / ((parent >= 0 && largestScale(nodes[parent].matrix)) || 1),
    isVisible: visible,
    shapeChannels: mesh?.channels ?? [],
  }))
}

/** `memory` is charged for the meshes' weights and joints. */
export function readFbx(bytes: Uint8Array, context: ReadContext, memory: Budget): FbxScene {
  const document = new FbxDocument(bytes, context.name)
  const work = workBudget(document)
  // Exporters write a take even for a file with nothing to play.
  const stacks = document.objects('AnimationCurve').length > 0 ? document.ranked('AnimationStack') : []
  const takes = stacks.map((stack) => new Take(stack, document, work))

  const layout = new Layout(document, [{ source: atRest, duration: 0 }, ...takes], work)
  const [rest, ...motions] = layout.motions
  const nodes = readNodes(document, layout, rest, memory)
  const targets = toTargets(nodes)
  const clips = takes.map((take, index) => {
    const writer = new ChannelWriter(take, work)
    const channels = targets.flatMap((target) => writer.channels(target, motions[index][target.index]))
    return { name: take.name || `animation_${index}`, duration: take.duration, channels }
  })
  warnOfLeftOut(document, nodes, takes, context)
  return { document, nodes, clips }
}
