import { remember } from '../../../core/remember'
import type { NodeData, ReadContext } from '../../model-data'
import type { Drives, PropertyTarget } from '../animation/targets'
import type { Budget } from '../../budget'
import type { Animatable, SceneNode } from '../file/objects'

/** What is gathered while the file's scene becomes model data. */
export interface Conversion {
  file: string
  nodes: NodeData[]
  /** For each of the file's nodes, the node that has its whole transform, general matrix included. */
  frames: Map<SceneNode, number>
  /** Each node's matrix at rest, relative to its parent in the file. */
  places: Map<SceneNode, { parent?: SceneNode; matrix: number[] }>
  targets: PropertyTarget[]
  budget: Budget
  /** What has been made already, by the labels of the objects that it was made from. */
  made: Map<string, unknown>
  /** Says each thing once. */
  warn: ReadContext['warn']
}

/** Lets meshes share what the file shares. */
export function once<T>({ made }: Conversion, key: string, make: () => T): T {
  return remember(made, key, make) as T
}

export function warnOfOmission({ file, warn }: Conversion, what: string): void {
  warn(`"${file}" has ${what}, which Sinew leaves out.`)
}

/** Roughly what one track costs for each node that it drives. */
const TRACK_BYTES = 1024

/** Makes targets of those of an object's tracks that `drives` lists. */
export function addTargets(conversion: Conversion, object: Animatable, node: number, drives: Drives): void {
  conversion.budget.spend(object.tracks.length * TRACK_BYTES, object.label)
  for (const [name, drive] of Object.entries(drives)) {
    const tracks = object.tracks.filter((track) => track.property === name)
    if (tracks.length) conversion.targets.push({ ...drive, node, tracks })
  }
}
