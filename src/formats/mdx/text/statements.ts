import { checkLimit } from '../../../core/limits'
import { endsEarly } from '../../file-errors'
import { damagedIn } from '../source'

/** `static Alpha 1`, `333: { 0, 0, 1 }` or `Bone "Head" { ... }`: some words, then perhaps a block. */
export interface Statement {
  line: number
  /** Keywords, numbers, colons, and strings with their quotes. */
  words: string[]
  block?: Statement[]
}

/** The format itself goes five deep. */
const MAX_DEPTH = 32
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i
/** How C and Java print what is not a number. Exporters leave these in normals and extents. */
const NOT_A_NUMBER = /^[-+]?(?:1\.#\w+|nan(?:\(\w*\))?|inf(?:inity)?)$/i

/** war3-model reads numbers that begin with a digit or a minus, and has no word for infinity. */
function plainWord(word: string): string {
  if (NUMBER.test(word)) return word[0] === '+' || word[0] === '.' ? String(Number(word)) : word
  return NOT_A_NUMBER.test(word) ? '1e999' : word
}

export function isNumber(word: string): boolean {
  return NUMBER.test(word)
}

/** The outermost statements of MDL text, one at a time. Comments, layout and missing commas leave no trace. */
export function* readStatements(text: string, file: string): Generator<Statement> {
  // Ctrl+Z and NUL are padding that old tools leave at the end.
  // eslint-disable-next-line no-control-regex
  const tokens = /\r\n?|\n|\/\/.*|\/\*[^]*?(?:\*\/|$)|"[^"]*"?|[{},:]|[^\s{},:"/\0\x1a]+|\//g
  const open: Statement[] = []
  let current: Statement | undefined
  let line = 1
  const begin = (): Statement => {
    const statement = { line, words: [] }
    open.at(-1)?.block?.push(statement)
    return statement
  }

  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const token = match[0]
    if (token[0] === '\n' || token[0] === '\r') line++
    else if (token.startsWith('/*')) line += token.split('\n').length - 1
    else if (token.startsWith('//')) continue
    else if (token === '{') {
      current ??= begin()
      current.block = []
      if (open.push(current) > MAX_DEPTH)
        checkLimit(`The nesting on line ${line} of "${file}"`, open.length, MAX_DEPTH)
      current = undefined
    } else if (token === '}') {
      const closed = open.pop()
      if (!closed) throw damagedIn(file, `line ${line}`, 'this "}" closes nothing')
      current = undefined
      if (open.length === 0) yield closed
    } else {
      const ended = token === ',' || current?.line !== line
      if (ended && current && open.length === 0) {
        throw damagedIn(file, `line ${current.line}`, `"${current.words[0].slice(0, 80)}" has no block`)
      }
      if (ended) current = undefined
      if (token === ',') continue
      current ??= begin()
      current.words.push(plainWord(token))
      if (token[0] === '"') line += token.split('\n').length - 1
    }
  }
  const unfinished = open.at(0) ?? current
  if (!unfinished) return
  const inside = unfinished.words.join(' ').slice(0, 80) || 'a block'
  throw endsEarly(file, `on line ${line}, inside ${inside}, which begins on line ${unfinished.line}`)
}
