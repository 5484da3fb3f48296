import { resolve } from 'node:path'

const source = resolve(import.meta.dirname, '../src')

/** Lets tests and stories import the package by name, as its users do. */
export const aliases = [
  { find: /^react-three-sinew$/, replacement: `${source}/index.ts` },
  { find: /^react-three-sinew\/(\w+)$/, replacement: `${source}/$1/index.ts` },
]
