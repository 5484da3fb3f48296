import { mat4 } from 'gl-matrix'
import type { Budget } from '../../budget'
import { SCALE_FIT } from '../animation/fits'
import { sample } from '../animation/sample'
import { constant, type Signal, type Source } from '../animation/signal'
import type { FbxDocument } from '../file/document'
import { boneMotion, inherit, leavesParentScale, undoingScale, type Inherited } from './inheritance'
import type { Motion } from './local-transform'
import { readTree, type TreeNode } from './node-tree'
import { Visibility } from './visibility'

/** A take, or the file at rest. */
export interface Playback {
  source: Source
  duration: number
}

/** One bone of the rig. Most stand for a node of the file; the others help one. */
export interface Place {
  node: TreeNode
  /** An `unscaled` helper undoes the node's scale for its children. A `content` helper holds its mesh. */
  role: 'node' | 'unscaled' | 'content'
  /** An index into the places, or -1. */
  parent: number
  /** Whether the node's mesh, light or curve is here. */
  isDrawn: boolean
}

/** What a place does over a take. */
export interface PlaceMotion extends Motion {
  visibility: Signal
}

/** Scales that differ by less than this share are rounding, for which no helper is worth its cost. */
const EVEN = 5e-4

const STILL: PlaceMotion = {
  position: constant([0, 0, 0]),
  quaternion: constant([0, 0, 0, 1]),
  scale: constant([1, 1, 1]),
  visibility: constant([1]),
}

function isEverUneven(scale: Signal, duration: number, work: Budget): boolean {
  const { values } = sample(scale, duration, SCALE_FIT, work)
  return values.some((value, i) => Math.abs(value - values[i - (i % 3)]) > EVEN * Math.abs(value))
}

/** Lays a file's nodes out as a hierarchy of plain transforms that can show every one of its takes. */
export class Layout {
  readonly places: Place[] = []
  /** For each playback, in the order given, the motion of each place. */
  readonly motions: PlaceMotion[][]

  constructor(document: FbxDocument, playbacks: Playback[], work: Budget) {
    const nodes = readTree(document)
    const visibility = new Visibility(nodes, document)
    // A node in a take costs about as much as this many keys.
    work.spend(playbacks.length * nodes.length * 10)
    const played = playbacks.map(({ source, duration }) => ({
      duration,
      inherited: inherit(nodes, source),
      visible: visibility.read(source),
    }))

    const indices = new Map<TreeNode | undefined, number>()
    const helpers = new Map<TreeNode | undefined, number>()
    const add = (place: Place): number => this.places.push(place) - 1
    for (const node of nodes) {
      const draws = node.model.type === 'Light' || node.model.inputsOf('Geometry').length > 0
      const hides = (signal: Signal): boolean => signal.curves.length > 0 || signal.at(0)[0] <= 0
      const isApart =
        draws && visibility.hidesAlone(node) && played.some((each) => hides(each.visible.get(node)!))
      const parent =
        (leavesParentScale(node) ? helpers.get(node.parent) : undefined) ?? indices.get(node.parent)
      const index = add({ node, role: 'node', parent: parent ?? -1, isDrawn: draws && !isApart })
      indices.set(node, index)
      if (isApart) add({ node, role: 'content', parent: index, isDrawn: true })

      const needsHelper =
        node.children.some(leavesParentScale) &&
        played.some(({ inherited, duration }) => isEverUneven(inherited.get(node)!.scale, duration, work))
      if (needsHelper) helpers.set(node, add({ node, role: 'unscaled', parent: index, isDrawn: false }))
    }

    this.motions = played.map(({ inherited, visible }) =>
      this.places.map((place) => ({
        ...STILL,
        ...this.#transform(place, inherited),
        ...(place.isDrawn && { visibility: visible.get(place.node) }),
      })),
    )
  }

  /** Each place's matrix in the model's space, at the start of a playback. */
  matrices(motions: Motion[]): number[][] {
    const matrices: number[][] = []
    this.places.forEach(({ parent }, index) => {
      const { position, quaternion, scale } = motions[index]
      const matrix = (matrices[index] = [])
      mat4.fromRotationTranslationScale(matrix, quaternion.at(0), position.at(0), scale.at(0))
      if (parent >= 0) mat4.multiply(matrix, matrices[parent], matrix)
    })
    return matrices
  }

  #transform({ node, role, parent }: Place, inherited: Map<TreeNode, Inherited>): Partial<Motion> {
    if (role === 'node') return boneMotion(node, inherited, this.places[parent]?.role === 'unscaled')
    return role === 'unscaled' ? { scale: undoingScale(inherited.get(node)!) } : {}
  }
}
