import { readFileSync, writeFileSync } from 'node:fs'
import type { Result } from '../measure'
import { drawChart } from './chart'
import { toTable } from './table'

const PAGE = 'docs/performance.md'
const CHART = 'docs/images/performance.svg'
const FIGURES = /(<!-- figures: .*-->)[^]*(<!-- end of figures -->)/

/** One whole run. */
export interface Run {
  /** The model, the machine and the versions. */
  setting: string
  load: string
  sections: { title: string; results: Result[] }[]
}

/** Rewrites the manual's tables and its chart. */
export function save({ setting, load, sections }: Run): void {
  const page = readFileSync(PAGE, 'utf8')
  if (!FIGURES.test(page)) throw new Error(`${PAGE} has lost the two comments between which the figures go.`)
  const tables = sections.map(({ title, results }) => `### ${title}\n\n${toTable(results)}`)
  const figures = [`Measured on ${setting}; ${load}.`, ...tables].join('\n\n')
  writeFileSync(
    PAGE,
    page.replace(FIGURES, (_, start, end) => `${start}\n\n${figures}\n\n${end}`),
  )

  const resultsOf = (inChromium: boolean): Result[] =>
    sections
      .filter(({ title }) => title.includes('Chromium') === inChromium)
      .flatMap(({ results }) => results)
  const panels = [
    { title: 'Posing alone, in Node', results: resultsOf(false) },
    { title: 'The whole frame, with draw calls and uploads, in Chromium', results: resultsOf(true) },
  ]
  writeFileSync(CHART, drawChart(panels, setting))
  console.log(`Saved ${PAGE} and ${CHART}.`)
}
