import { TEMPLATES, type DataObject } from './data-object'
import { CLOSE, END, GREATER, LESS, lineAt, OPEN, QUOTE, TextScanner } from './text-scanner'
import { TreeBuilder } from './tree-builder'

/** Reads the text encoding, from `start` on. */
export function parseText(bytes: Uint8Array, start: number, name: string): DataObject {
  const text = new TextScanner(bytes, start)
  const tree = new TreeBuilder({ name, locate: (offset) => `line ${lineAt(bytes, offset)}` })
  const decoder = new TextDecoder()
  const swallowed = new RegExp(`(^|[\\s;,])(${TEMPLATES.join('|')})(\\s|$)`)

  const enclosed = (closing: number): Uint8Array => {
    const inside = text.enclosed(closing)
    if (!inside) throw tree.truncated(bytes.length)
    return inside
  }

  /** Takes a name, which may be quoted or have spaces in it, and the brace after it. */
  const nameBefore = (brace: number, from: number): Uint8Array | undefined => {
    let label: Uint8Array | undefined
    let first = -1
    for (let next = text.peek(); next !== brace; next = text.peek()) {
      if (next === END) throw tree.truncated(bytes.length)
      if (next === OPEN || next === CLOSE) throw misplaced(from)
      if (next === LESS) enclosed(GREATER)
      else if (next === QUOTE) label = enclosed(QUOTE)
      else {
        if (first < 0) first = text.offset
        text.word()
        label = bytes.subarray(first, text.offset)
      }
    }
    text.offset++
    return label
  }

  const misplaced = (at: number): Error => {
    const word = decoder.decode(new TextScanner(bytes, at).word().subarray(0, 40))
    return tree.corrupt(`"${word}" is neither a number, nor the start of an object or a reference`, at)
  }

  const skipBody = (): void => {
    for (let depth = 1; depth > 0;) {
      const next = text.peek()
      if (next === END) throw tree.truncated(bytes.length)
      if (next === QUOTE) enclosed(QUOTE)
      else if (next === OPEN || next === CLOSE) {
        depth += next === OPEN ? 1 : -1
        text.offset++
      } else text.word()
    }
  }

  for (let next = text.peek(); next !== END; next = text.peek()) {
    const at = text.offset
    if (next === QUOTE) tree.string(enclosed(QUOTE))
    else if (next === LESS) enclosed(GREATER)
    else if (next === OPEN || next === CLOSE) {
      text.offset++
      if (next === OPEN) tree.reference(nameBefore(CLOSE, at), at)
      else tree.close()
    } else {
      const value = text.number()
      if (!Number.isNaN(value)) tree.number(value)
      else {
        const template = text.word()
        const label = nameBefore(OPEN, at)
        if (tree.open(template, label, at)) continue
        // A stray word reads as an unknown type, and would take the object that follows with it.
        const isDefinition = decoder.decode(template).toLowerCase() === 'template'
        if (!isDefinition && swallowed.test(decoder.decode(label))) throw misplaced(at)
        skipBody()
      }
    }
  }
  return tree.finish(bytes.length)
}
