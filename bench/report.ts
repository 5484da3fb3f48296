import type { Result } from './measure'

const round = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 4 })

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
