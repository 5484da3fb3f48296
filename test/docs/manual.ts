import { readdirSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'

export const root = resolve(import.meta.dirname, '../..')

export const read = (path: string): string =>
  readFileSync(resolve(root, path), 'utf8').replaceAll('\r\n', '\n')

export const pages = [
  'README.md',
  ...readdirSync(resolve(root, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.md'))
    .map((path) => `docs/${path}`),
]

/** A page without its code blocks, in which brackets are no links and a `#` starts no heading. */
export const proseOf = (page: string): string => read(page).replace(/^ *```[^]*?^ *```/gm, '')

/** What stands under one of a page's second-level headings. */
export const sectionOf = (page: string, heading: string): string =>
  proseOf(page)
    .split(/^## /m)
    .find((section) => section.startsWith(`${heading}\n`)) ?? ''

/** The names that a text has as code: `Stage`, `<Bone>` and `mannequin()` alike. */
export const namesIn = (text: string): string[] =>
  [...text.matchAll(/`([^`]+)`/g)].flatMap(([, code]) => /^<?([\w-]+)(?:>|\(.*\))?$/.exec(code)?.[1] ?? [])
