import { expect, test } from 'vitest'
import { MAX_BONES, MAX_FILE_BYTES, MAX_INSTANCES, MAX_NESTING } from '../../src/core/limits'
import { namesIn, read, sectionOf } from './manual'

test('the table of errors has each code once', () => {
  const [union] = /type SinewErrorCode =[^]*?\n\n/.exec(read('src/core/errors.ts'))!
  const codes = [...union.matchAll(/'(.+?)'/g)].map(([, code]) => code)
  const firstColumn = sectionOf('docs/errors.md', 'Errors').match(/^\|.*?\|/gm)!
  expect(codes).toContain('unknown-clip')
  expect(namesIn(firstColumn.slice(1).join('')).sort()).toEqual(codes.sort())
})

test.each([
  ['A file', `${MAX_FILE_BYTES / 2 ** 20} MiB`],
  ['Bones in a rig', MAX_BONES.toLocaleString('en')],
  ['Levels of nesting', MAX_NESTING.toLocaleString('en')],
  ['Instances in a crowd', MAX_INSTANCES.toLocaleString('en')],
])('the table of limits has: %s, %s', (what, limit) => {
  expect(sectionOf('docs/errors.md', 'Limits')).toMatch(new RegExp(`^\\| ${what}.*\\| ${limit} \\|$`, 'm'))
})
