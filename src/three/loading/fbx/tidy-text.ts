import { damaged, endsEarly } from '../../../formats/file-errors'
import { LISTS, type Survey, type Values } from './survey'

/** The loader tells text from binary by a few letters near the start, and some comments fool it. */
const OPENING = ';'.repeat(256)

/** Strings, and whole numbers: all that the survey needs, and the way that the loader reads ids. */
function toValues(text: string): Values {
  return Array.from(text.matchAll(/"([^"]*)"|[^\s,]+/g), ([word, quoted]) => quoted ?? parseInt(word))
}

/**
 * Surveys a text FBX file and lays it out as three's loader needs it. The loader follows the nesting by
 * counting tabs, and passes in silence over any line that an editor has indented otherwise.
 */
export function tidyText(text: string, file: string, survey: Survey): Uint8Array {
  const lines = [OPENING]
  const open: string[] = []
  const write = (line: string): number => lines.push('\t'.repeat(open.length) + line)
  /** The record being read, if it is a list of numbers: `Name: *count { a: 1,2,3 }`. */
  let list: { count: number; numbers: string } | undefined

  function closeList(name: string, { count, numbers }: NonNullable<typeof list>, line: number): void {
    const found = numbers ? numbers.replace(/,$/, '').split(',') : []
    if (found.length !== count) {
      throw damaged(
        file,
        `"${name}", which ends at line ${line}, has ${found.length} of its ${count} numbers`,
      )
    }
    if (LISTS.includes(name)) survey.visit(name, [Float32Array.from(found, parseFloat)], open.length)
    write(`a: ${found.join()}`)
  }

  text.split(/\r\n?|\n/).forEach((raw, index) => {
    const line = (raw.includes('"') ? raw : raw.replace(/;.*/, '')).trim()
    if (!line || line.startsWith(';') || (open.length === 0 && /^(#|\/\/)/.test(line))) return
    const stray = (): Error => damaged(file, `line ${index + 1} makes no sense here: ${line.slice(0, 40)}`)
    if (line.startsWith('}')) {
      if (open.length === 0) throw stray()
      if (list) closeList(open.at(-1)!, list, index + 1)
      list = undefined
      open.pop()
      write('}')
    } else if (list) {
      const numbers = line.replace(/^a:\s*/, '')
      if (/[:{]/.test(numbers)) throw stray()
      list.numbers += numbers
    } else if (line.startsWith('"')) {
      // An embedded image stands on the line after its record, in pieces if it is long.
      lines.push(lines.at(-1)!.startsWith(' ') ? lines.pop()!.replace(/,$/, '') + line : ` ${line}`)
    } else {
      const [, name, rest, brace] = /^(\w+):(.*?)(\{?)$/.exec(line) ?? []
      if (!name || name === 'a') throw stray()
      survey.visit(name, name === 'P' ? [] : toValues(rest), open.length)
      // To the loader, a brace opens a record even inside a string.
      write(`${name}: ${rest.trim().replaceAll('{', '(')}${brace && ' {'}`)
      if (brace) open.push(name)
      if (brace && /^\s*\*/.test(rest)) list = { count: Number(rest.replace('*', '')), numbers: '' }
    }
  })
  if (open.length > 0) throw endsEarly(file, `inside the record "${open.at(-1)}"`)
  survey.finish()
  return new TextEncoder().encode(lines.join('\n'))
}
