import type { Result } from '../measure'

/** Three significant digits; a whole number, which is a count, stays whole. */
export const round = (value: number): string =>
  (Number.isInteger(value) ? value : Number(value.toPrecision(3))).toLocaleString('en', {
    maximumFractionDigits: 5,
  })

export const isMet = ({ value, target, most }: Result): boolean =>
  target === undefined || (most ? value <= target : value >= target)

/** One line of a Markdown table. */
export function toRow(result: Result): string {
  const { name, value, unit, target, most } = result
  const verdict =
    target === undefined ? '' : `${most ? 'at most' : 'at least'} ${target}${isMet(result) ? '' : ': MISSED'}`
  return `| ${name.padEnd(64)} | ${`${round(value)} ${unit}`.padStart(14)} | ${verdict.padEnd(20)} |`
}

export const HEADING = `| ${'Work'.padEnd(64)} | ${'Result'.padStart(14)} | ${'Target'.padEnd(20)} |\n| --- | ---: | --- |`

/** A whole table, without the padding that lines it up in a terminal. */
export const toTable = (results: Result[]): string =>
  [HEADING, ...results.map(toRow)].join('\n').replace(/ +/g, ' ')
