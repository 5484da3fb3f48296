import { Box3, Matrix4, Vector3 } from 'three'
import { BONE_PROPERTIES, type Clip } from '../../core/clip'
import { findNode } from '../../core/rig/find-node'
import { PART_STARTS } from '../../core/rig/hierarchy'
import { BONE_FLOATS, type Rig } from '../../core/rig/rig'
import type { Probe } from './probe'

export interface BoneProbe extends Probe {
  readonly node: number
  /** One of `BONE_PROPERTIES`. */
  readonly property: string
}

/** What one bone may move the model by, as a share of its size, in a chain of up to `SHORT_CHAIN` bones. */
const TOLERANCE = 2e-4
const SHORT_CHAIN = 12

/** For each bone, how many there are in the longest chain that it is a part of. Their errors add up. */
function chainLengths({ order, parents, size }: Rig): Int32Array {
  const lengths = new Int32Array(size)
  for (const bone of order) lengths[bone] = (lengths[parents[bone]] ?? 0) + 1
  for (const bone of order.toReversed())
    if (parents[bone] >= 0) lengths[parents[bone]] = Math.max(lengths[parents[bone]], lengths[bone])
  return lengths
}

/** The bone channels that some clips have, each as 3 x its bone + its place in `BONE_PROPERTIES`. */
export function listBoneChannels(clips: readonly Clip[], rig: Rig): Set<number> {
  const found = new Set<number>()
  for (const clip of clips) {
    for (const { target, property } of clip.channels) {
      const bone = target === undefined ? -1 : findNode(target, clip.rig, rig)
      if (bone >= 0 && BONE_PROPERTIES.includes(property))
        found.add(3 * bone + BONE_PROPERTIES.indexOf(property))
    }
  }
  return found
}

/** Three probes for each bone, which read its numbers from `pose`. `box` is around what the bones move. */
export function boneProbes(
  rig: Rig,
  { rest, pose }: { rest: Float64Array; pose: Float64Array },
  box: Box3,
  kept: Set<number>,
): BoneProbe[] {
  const size = box.getSize(new Vector3()).length()
  const middle = box.getCenter(new Vector3())
  return Array.from(chainLengths(rig)).flatMap((length, node) => {
    const first = node * BONE_FLOATS
    const share = TOLERANCE * Math.min(1, SHORT_CHAIN / length)
    const parent =
      rig.parents[node] < 0 ? new Matrix4() : new Matrix4().fromArray(rig.restMatrix(rig.parents[node]))
    // A node that stands far off swings the model on a long arm.
    const arm = new Vector3().fromArray(rig.restMatrix(node), 12).distanceTo(middle)
    const turn = share * (Math.min(1, size / arm) || 1)
    const scale = Math.min(1, ...rest.subarray(first + 7, first + BONE_FLOATS).map(Math.abs))
    const tolerances = [(share * size) / 2 / (parent.getMaxScaleOnAxis() || 1), turn / 2, turn * scale]
    return BONE_PROPERTIES.map((property, part): BoneProbe => {
      const [start, end] = [first + PART_STARTS[part], first + PART_STARTS[part + 1]]
      return {
        node,
        property,
        kind: property === 'quaternion' ? 'rotation' : 'numbers',
        rest: rest.subarray(start, end),
        tolerance: tolerances[part],
        get isKept() {
          return kept.has(3 * node + part)
        },
        read(out, at) {
          for (let c = start; c < end; c++) out[at++] = pose[c]
        },
      }
    })
  })
}
