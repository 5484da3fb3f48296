import type { model as war3 } from 'war3-model'
import { SinewError } from '../../core/errors'
import { damaged } from '../file-errors'

/** The kinds of node, by their MDL keywords, with the tags of their MDX chunks. */
export const NODE_TAGS = {
  Bone: 'BONE',
  Helper: 'HELP',
  Attachment: 'ATCH',
  EventObject: 'EVTS',
  CollisionShape: 'CLID',
  Light: 'LITE',
  ParticleEmitter: 'PREM',
  ParticleEmitter2: 'PRE2',
  ParticleEmitterPopcorn: 'CORN',
  RibbonEmitter: 'RIBB',
}

export type NodeKind = keyof typeof NODE_TAGS
export const NODE_KINDS = /* @__PURE__ */ Object.keys(NODE_TAGS) as NodeKind[]

/** What is noted of a node before war3-model sees it, because war3-model would lose it or choke on it. */
export interface NodeNotes {
  kind: NodeKind
  /** The index of its pivot, and what other nodes call it. -1 where the file gives none. */
  id: number
  events?: { frames: number[]; globalSequence: number }
}

export type SourceNode = war3.Node & NodeNotes & { Visibility?: war3.AnimVector }

/** An MDX or MDL file once parsed, still in its own axes and units. Colours are RGB; null means no tint. */
export interface Source {
  file: string
  model: war3.Model
  nodes: SourceNode[]
  hasCameras: boolean
}

/** The error for data that parsed, but makes no sense. `place` reads as "in <place>". */
export function damagedIn(file: string, place: string, cause: string): SinewError {
  return damaged(file, `in ${place}, ${cause}`)
}

/** The entry that `place` refers to, which must exist. */
export function lookUp<T>(file: string, place: string, what: string, list: readonly T[], index: number): T {
  if (index in list) return list[index]
  throw damagedIn(file, place, `it uses ${what} ${index}, and the file has ${list.length}`)
}

export function checkVersion(file: string, version: number): void {
  if (version >= 800 && version <= 1100) return
  const advice = 'Save it as version 800, 900, 1000 or 1100.'
  throw new SinewError('unsupported', `"${file}" is a Warcraft III model of version ${version}. ${advice}`)
}
