import { damaged, endsEarly } from '../../../formats/file-errors'
import { LISTS, type Survey, type Values } from './survey'

/** The loader tells text from binary by a few letters near the start, and some comments fool it. */
const OPENING = ';'.repeat(256)

function toValues(text: string): Values {
  return text
    .split(',')
    .map((value) => (value.includes('"') ? value.trim().replaceAll('"', '') : Number(value)))
}

/**
 * Surveys a text FBX file and lays it out as three's loader needs it. The loader follows the nesting by
 * counting tabs, and passes in silence over any line that an editor has indented otherwise.
 */
export function tidyText(text: string, file: string, survey: Survey): Uint8Array {
  const lines = [OPENING]
  const open: string[] = []
  let list: string[] | undefined
  text.split(/\r\n?|\n/).forEach((raw, index) => {
    const line = (raw.includes('"') ? raw : raw.replace(/;.*/, '')).trim()
    if (!line || line.startsWith(';') || (open.length === 0 && /^(#|\/\/)/.test(line))) return
    const [, name, rest] = /^(\w+):\s*(.*)/.exec(line) ?? []
    if (line.startsWith('}')) {
      const closed = open.pop()
      if (!closed) throw damaged(file, `line ${index + 1} closes a record that was never opened`)
      if (list) survey.visit(closed, [Float32Array.from(list.join('').split(','), parseFloat)], open.length)
      list = undefined
      lines.push('\t'.repeat(open.length) + '}')
    } else if (name) {
      const opens = rest.endsWith('{')
      if (name === 'a') list?.push(rest)
      else survey.visit(name, name === 'P' ? [] : toValues(rest.replace(/\{$/, '')), open.length)
      lines.push(`${'\t'.repeat(open.length)}${name}: ${rest}`)
      if (opens) open.push(name)
      if (opens && LISTS.includes(name)) list = []
    } else {
      // The rest of a long list stands at the margin, and an embedded image on an indented line of its own.
      list?.push(line)
      lines.push(line.startsWith('"') ? ` ${line}` : line)
    }
  })
  if (open.length > 0) throw endsEarly(file, `inside the record "${open.at(-1)}"`)
  survey.finish()
  return new TextEncoder().encode(lines.join('\n'))
}
