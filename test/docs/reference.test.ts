import { expect, test } from 'vitest'
import { namesIn, read, sectionOf } from './manual'

/** From the list that `public-names.test.ts` holds to the source. */
const entries = read('test/types/exports.txt')
  .trim()
  .split('\n\n')
  .map((section) => {
    const [path, ...names] = section.split('\n').map((line) => line.trim())
    return {
      entry: path.replace('.', 'react-three-sinew'),
      values: names.filter((name) => !name.startsWith('type ')),
      types: names.filter((name) => name.startsWith('type ')).map((name) => name.slice('type '.length)),
    }
  })

const namesUnder = (heading: string) => namesIn(sectionOf('docs/reference.md', heading))

test.each(entries)('the reference names each value of $entry in its section', ({ entry, values }) => {
  const named = namesUnder(`\`${entry}\``)
  // It exports all of the core, and says so once.
  if (entry === 'react-three-sinew/three') named.push(...namesUnder('`react-three-sinew/core`'))
  expect(values).not.toEqual([])
  expect(values.filter((name) => !named.includes(name))).toEqual([])
})

test('the reference lists the types that are exported, and no others', () => {
  const table = sectionOf('docs/reference.md', 'Types').replace(/^[^|].*/gm, '')
  const values = entries.flatMap(({ values }) => values)
  const types = entries.flatMap(({ types }) => types)
  const listed = namesIn(table)
  expect(types.filter((name) => !listed.includes(name) && !values.includes(name))).toEqual([])
  expect(listed.filter((name) => !types.includes(name))).toEqual([])
})
