import type { NodeData } from '../model-data'
import { turnAxes } from './axes'
import { damagedIn, lookUp, type Source, type SourceNode } from './source'
import type { Timeline } from './timeline'
import { isTrack, type Track } from './tracks'

/** The file's nodes as ordinary joints, each standing at its pivot. */
export interface Joints {
  nodes: NodeData[]
  /** Each node's place in the model at rest. */
  pivots: number[][]
  /** From the file's ids to indices of `nodes`. */
  indices: Map<number, number>
}

const IGNORES = ['translation', 'rotation', 'scale'] as const
/** Flags 0x8 to 0x40: free, then locked to the file's X, Y and Z. */
const BILLBOARDS = ['free', 'z', 'x', 'y'] as const

const placeOf = ({ Name }: SourceNode): string => `node "${Name}"`

function addTracks(node: SourceNode, target: number, data: NodeData, timeline: Timeline): void {
  const add = (
    property: string,
    keys: unknown,
    convert: Track['convert'],
    fallback?: number[],
  ): number | undefined => {
    const place = `the ${property} of ${placeOf(node)}`
    return isTrack(keys)
      ? timeline.addTrack({ target, property, place, keys, convert, fallback })?.[0]
      : undefined
  }
  const rest = data.position ?? []
  add('position', node.Translation, (value, slope) =>
    turnAxes(value).map((x, c) => (slope ? x : x + rest[c])),
  )
  add('quaternion', node.Rotation, turnAxes)
  add('scale', node.Scaling, turnAxes)
  if (node.kind !== 'Attachment') return
  if (add('visible', node.Visibility, (value) => [Number(value[0] > 0)], [1]) === 0) data.visible = false
}

/** Turning about a pivot is the same as a joint that stands there, bound by the opposite translation. */
export function readJoints(source: Source, timeline: Timeline): Joints {
  const { file, model } = source
  const listed = source.nodes
    .map((node, i) => ({ ...node, Name: node.Name ?? '', id: node.id === -1 ? i : node.id }))
    .sort((a, b) => a.id - b.id)
  const indices = new Map<number, number>()
  const pivots = listed.map((node, i) => {
    if (indices.has(node.id)) throw damagedIn(file, placeOf(node), `another node has its id, ${node.id}`)
    indices.set(node.id, i)
    const pivot = lookUp(file, placeOf(node), 'pivot', model.PivotPoints, node.id)
    if (!pivot.every(Number.isFinite))
      throw damagedIn(file, placeOf(node), `its pivot is ${pivot.join(', ')}`)
    return turnAxes(pivot)
  })

  const nodes = listed.map((node, i) => {
    const parentId = node.Parent ?? -1
    const parent = parentId === -1 ? -1 : indices.get(parentId)
    if (parent === undefined)
      throw damagedIn(file, placeOf(node), `its parent, node ${parentId}, does not exist`)
    const ignores = IGNORES.filter((_, bit) => node.Flags & (1 << bit))
    const data: NodeData = {
      name: node.Name,
      parent,
      position: pivots[i].map((x, c) => (parent < 0 ? x : x - pivots[parent][c])),
      joint: node.kind === 'Bone' || node.kind === 'Helper',
      billboard: BILLBOARDS.find((_, bit) => node.Flags & (8 << bit)),
      ignores: ignores.length > 0 && parent >= 0 ? ignores : undefined,
    }
    addTracks(node, i, data, timeline)
    timeline.addEvents(node)
    return data
  })
  return { nodes, pivots, indices }
}
