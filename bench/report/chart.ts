import type { Result } from '../measure'
import { round } from './table'

const WIDTH = 760
const MARGIN = 28
const BARS_FROM = 230
const BARS_WIDTH = 430
const ROW = 26

// It has a card of its own, so that it can be read when the page's theme is not the system's.
const STYLE = `
  text { font: 13px system-ui, 'Segoe UI', Helvetica, Arial, sans-serif; fill: #1f2328 }
  .card { fill: #fff; stroke: #d1d9e0 }
  .title { font-size: 18px; font-weight: 600 }
  .strong { font-weight: 600 }
  .note { font-size: 12px; fill: #59636e }
  .peer { fill: #9aa4af }
  .ours { fill: #e4572e }
  @media (prefers-color-scheme: dark) {
    text { fill: #f0f6fc }
    .card { fill: #151b23; stroke: #3d444d }
    .note { fill: #9198a1 }
    .peer { fill: #656c76 }
    .ours { fill: #ff7a50 }
  }`

const escape = (words: string): string => words.replaceAll('&', '&amp;').replaceAll('<', '&lt;')

const text = (x: number, y: number, kind: string, words: string): string =>
  `<text x="${Math.round(x)}" y="${y}" class="${kind}">${escape(words)}</text>`

/** Bars from zero on a linear scale for each panel, for the results that have a `bar`. */
export function drawChart(panels: { title: string; results: Result[] }[], footnote: string): string {
  const barsOf = (results: Result[]): Result[] =>
    results.filter(({ bar }) => bar).sort((a, b) => b.value - a.value)
  const title = 'CPU time a frame for 1,000 animated characters'
  const shapes = [
    text(MARGIN, 42, 'title', title),
    text(
      MARGIN,
      62,
      'note',
      'Each blends two clips at its own phase. Shorter is better. Each panel has its own scale.',
    ),
  ]
  let y = 72
  for (const panel of panels) {
    shapes.push(text(MARGIN, (y += 30), 'strong', panel.title))
    const bars = barsOf(panel.results)
    const lengthOf = (ms: number): number => Math.max(1, Math.round((ms / bars[0].value) * BARS_WIDTH))
    for (const { bar, value } of bars) {
      const kind = bar!.startsWith('Sinew') ? 'ours' : 'peer'
      shapes.push(
        text(MARGIN, (y += ROW), 'label', bar!),
        `<rect x="${BARS_FROM}" y="${y - 13}" width="${lengthOf(value)}" height="17" rx="2" class="${kind}"/>`,
        text(BARS_FROM + lengthOf(value) + 8, y, kind === 'ours' ? 'strong' : 'label', `${round(value)} ms`),
      )
    }
    y += 10
  }
  const height = y + 50
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">
<title>${title}</title>
<style>${STYLE}
</style>
<rect x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="8" class="card"/>
${[...shapes, text(MARGIN, y + 26, 'note', `Measured on ${footnote}`)].join('\n')}
</svg>
`
}
