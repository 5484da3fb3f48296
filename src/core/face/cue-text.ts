import { SinewError } from '../errors'

const NUMBER = /^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i
const FORMATS = 'Export it from Rhubarb Lip Sync as json or tsv.'

export function refuseCues(message: string): never {
  throw new SinewError('invalid-cues', message)
}

/** A row's cells. A spreadsheet or an editor may have quoted them, or put something else in place of the tabs. */
function splitRow(row: string): string[] {
  const cell = /[\t;|]/.test(row) ? /[^\t;|]+/g : /,\s*"?[a-z]|,$/i.test(row) ? /"[^"]*"|[^,]+/gi : /\S+/g
  return (row.match(cell) ?? []).map((text) => text.replaceAll('"', '').trim()).filter(Boolean)
}

function parseRows(text: string): object[] {
  const cues: object[] = []
  for (const [index, row] of text.split(/\r\n?|\n/).entries()) {
    const cells = splitRow(row)
    const heading = cues.length === 0 && !/^[-+.,]?\d/.test(cells[0] ?? '')
    if (heading || cells.length === 0 || cells[0].startsWith('#')) continue
    const place = `Line ${index + 1} of the cues`
    const value = cells.pop()!
    if (cells.length < 1 || cells.length > 2 || !cells.every((cell) => NUMBER.test(cell))) {
      refuseCues(
        `${place} is "${row.slice(0, 60)}". Write a time in seconds, a tab and a sound, such as "0.05\tD".`,
      )
    }
    const [start, end] = cells.map((cell) => Number(cell.replace(',', '.')))
    cues.push({ start, end, value, place })
  }
  if (cues.length === 0)
    refuseCues(`There are no cues in "${text.slice(0, 60)}". Give the file's text, not its URL. ${FORMATS}`)
  return cues
}

/** Parses JSON, or rows of a time (or a start and an end) and a sound. Each row's cue says its `place`. */
export function parseCueText(text: string): unknown {
  const trimmed = text.trim()
  if (trimmed === '') refuseCues(`The cue text is empty. ${FORMATS}`)
  if (text.includes('\0'))
    refuseCues('The cue text has zero bytes in it, so it is UTF-16 or not text. Save it as UTF-8.')
  if (trimmed.startsWith('<'))
    refuseCues(`The cue text is XML, or an HTML page in place of the file. Check its URL. ${FORMATS}`)
  if (trimmed.startsWith('MohoSwitch'))
    refuseCues(`The cues are Moho switch data, timed in frames. ${FORMATS}`)
  if (!/^[[{]|"mouthCues"/.test(trimmed)) return parseRows(text)
  try {
    // Polly's speech marks are an object on each line.
    const isMarks = /^\{[^\n]*"type"\s*:\s*"(viseme|word|sentence|ssml)"/.test(trimmed)
    return isMarks ? trimmed.split(/\s*\n\s*/).map((line) => JSON.parse(line)) : JSON.parse(trimmed)
  } catch (error) {
    refuseCues(`The cues are not valid JSON (${(error as Error).message}). ${FORMATS}`)
  }
}
