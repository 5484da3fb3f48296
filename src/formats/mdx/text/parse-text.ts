import { parseMDL, type model as war3 } from 'war3-model'
import { checkLimit, MAX_BONES } from '../../../core/limits'
import { checkVersion, damagedIn, NODE_KINDS, type NodeKind, type NodeNotes, type Source } from '../source'
import { PlainText } from './plain-text'
import { readStatements, type Statement } from './statements'

function takeNotes(kind: NodeKind, node: Statement, plain: PlainText): NodeNotes {
  const find = (within: Statement, keyword: string): Statement | undefined =>
    within.block?.find(({ words }) => words[0] === keyword)
  const valueOf = (found: Statement | undefined): number =>
    found ? Number(plain.number(found, found.words[1])) : -1
  const notes: NodeNotes = { kind, id: valueOf(find(node, 'ObjectId')) }
  const track = find(node, 'EventTrack')
  if (track) {
    const global = find(track, 'GlobalSeqId')
    const frames = plain.numbers({ ...track, block: track.block?.filter((inner) => inner !== global) })
    notes.events = { frames: frames.map(Number), globalSequence: valueOf(global) }
  }
  return notes
}

function parsePlain(text: string, file: string): war3.Model {
  try {
    return parseMDL(text)
  } catch (error) {
    const position = /near (\d+)/.exec(String(error))?.[1]
    const place = position ? `line ${text.slice(0, Number(position)).split('\n').length}` : 'its blocks'
    throw damagedIn(file, place, 'something is missing or out of place')
  }
}

/** Parses an MDL file. war3-model sees only a checked and respelled copy of the parts in use. */
export function parseText(bytes: Uint8Array, file: string): Source {
  const plain = new PlainText(file, bytes.length)
  const notes: NodeNotes[] = []
  let hasCameras = false
  for (const statement of readStatements(new TextDecoder().decode(bytes), file)) {
    const kind = NODE_KINDS.find((keyword) => keyword === statement.words[0])
    if (kind) {
      checkLimit(`The number of nodes in "${file}"`, notes.push(takeNotes(kind, statement, plain)), MAX_BONES)
      // As a helper, because war3-model reads billboards and don't-inherit flags on few other kinds.
      statement.words[0] = 'Helper'
    }
    hasCameras ||= statement.words[0] === 'Camera'
    plain.add(statement)
  }
  const model = parsePlain(plain.toString(), file)
  checkVersion(file, model.Version)
  return { file, model, nodes: model.Helpers.map((node, i) => ({ ...node, ...notes[i] })), hasCameras }
}
